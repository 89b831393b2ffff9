// What some games show of the targets: how far they are missed, and whether they are met.
import { boundsOf, gapBounds, gapSample, type Sample, widthOf } from '../../stats/bounds.js';
import type { Interval } from '../../stats/intervals.js';
import type { RangeTest } from '../../stats/sequential-test.js';

/** One target, and what some games showed of its figure. */
interface TargetSample extends RangeTest {
  readonly sample: Sample;
  /** For the worth of an option that is a row of a table: that row's rules key. */
  readonly rowKey?: string | undefined;
}

export type TargetSamples = readonly TargetSample[];

/** Standard errors. They only steer the search: what it finds is judged afresh. */
const [SURE_OF_MET, SURE_OF_MISSED] = [2, 1.5];

const within = (sample: Sample, z: number): Interval =>
  sample.rates ? gapBounds(sample.rates, sample.count, z) : boundsOf(sample, z);

const outside = (value: number, { low, high }: Interval): number => Math.max(0, low - value, value - high);

/** The range allowed, less some margins at each limit. A figure can sit on 0% or 100%, so those limits need none. */
function inner({ min, max, margin, sample }: TargetSample, margins: number): Interval {
  const isRate = sample.deviation === undefined;
  const room = isRate ? Math.min(1, max) - Math.max(0, min) : max - min;
  const inset = sample.deviation === 0 ? 0 : Math.min(margins * margin, room / 2);
  return { low: isRate && min <= 0 ? -Infinity : min + inset, high: isRate && max >= 1 ? Infinity : max - inset };
}

/** How far the figures are from meeting their targets by a margin, in margins: the root of the summed squares. */
export function missOf(samples: TargetSamples): number {
  return Math.sqrt(samples.reduce((sum, target) => sum + squaredMiss(target) / target.margin ** 2, 0));
}

function squaredMiss(target: TargetSample): number {
  const { mean, rates } = target.sample;
  const aim = inner(target, 1);
  return rates !== undefined && mean > aim.high ? outsideBand(rates, aim.high) : outside(mean, aim) ** 2;
}

/** Every score counts, not just the two ends, so that a move which mends the second best is seen to help. */
function outsideBand(rates: readonly number[], width: number): number {
  let [low, high] = [Math.min(...rates), Math.max(...rates) - width];
  const pullOf = (rate: number, bottom: number): number =>
    Math.max(0, rate - bottom - width) - Math.max(0, bottom - rate);
  // The band is best placed where the scores above and below pull on it equally.
  for (let halving = 0; halving < 16; halving++) {
    const bottom = (low + high) / 2;
    if (rates.reduce((pull, rate) => pull + pullOf(rate, bottom), 0) > 0) low = bottom;
    else high = bottom;
  }
  return rates.reduce((sum, rate) => sum + pullOf(rate, low) ** 2, 0);
}

/** Two standard errors of the least certain figure, in margins. */
export function noiseOf(samples: TargetSamples): number {
  return Math.max(...samples.map(({ sample, margin }) => widthOf(within(sample, 1)) / margin));
}

/** Whether all the targets are met with room to spare; nothing if more games would tell. */
export function meetsTargets(samples: TargetSamples): boolean | undefined {
  const answers = samples.map(meetsTarget);
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

function meetsTarget(target: TargetSample): boolean | undefined {
  const { sample, margin } = target;
  const [wide, narrow] = [within(sample, SURE_OF_MET), within(sample, SURE_OF_MISSED)];
  const [enough, aim] = [inner(target, 0.5), inner(target, 1)];
  if (wide.low >= enough.low && wide.high <= enough.high) return true;
  if (narrow.high < aim.low || narrow.low > aim.high) return false;
  return widthOf(wide) > margin ? undefined : outside(sample.mean, aim) === 0;
}

const withSamples = (samples: TargetSamples, sampleAt: (sample: Sample, place: number) => Sample): TargetSamples =>
  samples.map((target, place) => ({ ...target, sample: sampleAt(target.sample, place) }));

/** Whether two lists of samples are of the same figures, which they are not if a key changes the field. */
export function alike(a: TargetSamples, b: TargetSamples): boolean {
  return (
    a.length === b.length && a.every(({ sample }, place) => sample.rates?.length === b[place].sample.rates?.length)
  );
}

/** A guess at some samples if the change from `before` to `after` were made to their rules as well. */
export function shifted(samples: TargetSamples, before: TargetSamples, after: TargetSamples): TargetSamples {
  return withSamples(samples, (sample, place) => {
    const [from, to] = [before[place].sample, after[place].sample];
    const rates = sample.rates?.map((rate, part) => rate + (to.rates?.[part] ?? 0) - (from.rates?.[part] ?? 0));
    return rates ? gapSample(rates, sample.count) : { ...sample, mean: sample.mean + to.mean - from.mean };
  });
}

/** The samples of the games of both. */
export function joined(samples: TargetSamples, more: TargetSamples): TargetSamples {
  return withSamples(samples, (a, place) => {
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
