import { gapSample, type Sample } from '../../stats/bounds.js';
import type { Reading } from './reading.js';

const withSamples = (reading: Reading, sampleAt: (sample: Sample, place: number) => Sample): Reading =>
  reading.map((gauge, place) => ({ ...gauge, sample: sampleAt(gauge.sample, place) }));

/** Whether two readings are of the same figures, which they are not if a key changes the field. */
export function alike(a: Reading, b: Reading): boolean {
  return (
    a.length === b.length && a.every(({ sample }, place) => sample.rates?.length === b[place].sample.rates?.length)
  );
}

/** A guess at a reading if the change from `before` to `after` were made to it as well. */
export function shifted(reading: Reading, before: Reading, after: Reading): Reading {
  return withSamples(reading, (sample, place) => {
    const [from, to] = [before[place].sample, after[place].sample];
    const rates = sample.rates?.map((rate, part) => rate + (to.rates?.[part] ?? 0) - (from.rates?.[part] ?? 0));
    return rates ? gapSample(rates, sample.count) : { ...sample, mean: sample.mean + to.mean - from.mean };
  });
}

/** One reading of the games of both. */
export function joined(reading: Reading, more: Reading): Reading {
  return withSamples(reading, (a, place) => {
    const b = more[place].sample;
    const count = a.count + b.count;
    const blend = (first: number, second: number): number => first + ((second - first) * b.count) / (count || 1);
    const rates = a.rates?.map((rate, part) => blend(rate, b.rates?.[part] ?? rate));
    if (rates !== undefined) return gapSample(rates, count);
    const mean = blend(a.mean, b.mean);
    if (a.deviation === undefined) return { count, mean };
    const spread = ({ deviation = 0, mean: own }: Sample): number => deviation ** 2 + (own - mean) ** 2;
    return { count, mean, deviation: Math.sqrt(blend(spread(a), spread(b))) };
  });
}
