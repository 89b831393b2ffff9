import { boundsOf, gapBounds, type Sample, widthOf } from '../../stats/bounds.js';
import type { Interval } from '../../stats/intervals.js';
import type { Question } from '../../stats/questions.js';

/** One target, and what some games showed of its figure. */
export interface Gauge extends Question {
  readonly sample: Sample;
}

/** A gauge for each target. */
export type Reading = readonly Gauge[];

/** Standard errors. They only steer the search: what it finds is judged afresh. */
const [SURE_OF_MET, SURE_OF_MISSED] = [2, 1.5];

const within = (sample: Sample, z: number): Interval =>
  sample.rates ? gapBounds(sample.rates, sample.count, z) : boundsOf(sample, z);

const outside = (value: number, { low, high }: Interval): number => Math.max(0, low - value, value - high);

/** The range allowed, less some margins at each limit. A figure can sit on 0% or 100%, so those limits need none. */
function inner({ min, max, margin, sample }: Gauge, margins: number): Interval {
  const isRate = sample.deviation === undefined;
  const room = isRate ? Math.min(1, max) - Math.max(0, min) : max - min;
  const inset = sample.deviation === 0 ? 0 : Math.min(margins * margin, room / 2);
  return { low: isRate && min <= 0 ? -Infinity : min + inset, high: isRate && max >= 1 ? Infinity : max - inset };
}

/** How far the figures are from meeting their targets by a margin, in margins: the root of the summed squares. */
export function missOf(reading: Reading): number {
  return Math.sqrt(reading.reduce((sum, gauge) => sum + squaredMiss(gauge) / gauge.margin ** 2, 0));
}

function squaredMiss(gauge: Gauge): number {
  const { mean, rates } = gauge.sample;
  const aim = inner(gauge, 1);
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
export function noiseOf(reading: Reading): number {
  return Math.max(...reading.map(({ sample, margin }) => widthOf(within(sample, 1)) / margin));
}

/** Whether all the targets are met with room to spare; nothing if more games would tell. */
export function meetsTargets(reading: Reading): boolean | undefined {
  const answers = reading.map(meetsTarget);
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

function meetsTarget(gauge: Gauge): boolean | undefined {
  const { sample, margin } = gauge;
  const [wide, narrow, enough, aim] = [
    within(sample, SURE_OF_MET),
    within(sample, SURE_OF_MISSED),
    inner(gauge, 0.5),
    inner(gauge, 1),
  ];
  if (wide.low >= enough.low && wide.high <= enough.high) return true;
  if (narrow.high < aim.low || narrow.low > aim.high) return false;
  return widthOf(wide) > margin ? undefined : outside(sample.mean, aim) === 0;
}
