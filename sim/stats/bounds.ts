import type { Interval } from './intervals.js';

/** What some games showed of one figure. A rate, which is a mean of values from 0 to 1, has no `deviation`. */
export interface Sample {
  readonly count: number;
  readonly mean: number;
  readonly deviation?: number | undefined;
  /** For the gap from the highest of some rates to the lowest: those rates, each of at least `count` values. */
  readonly rates?: readonly number[] | undefined;
}

/** With fewer values than this, their deviation says too little about the true one. */
const FEWEST_FOR_A_MEAN = 100;
const HALVINGS = 24;

export const widthOf = ({ low, high }: Interval): number => high - low;

/** The standard errors at which Chernoff's bound, exp(−z²/2) on each side, leaves this chance of a miss. */
export function zForRisk(risk: number): number {
  return Math.sqrt(2 * Math.log(2 / risk));
}

/** An interval for very small risks, where Wilson's misses rare rates far more often than it says. */
export function boundsOf({ count, mean, deviation, rates }: Sample, z: number): Interval {
  // The risk is shared among the rates, so that their intervals hold together.
  if (rates !== undefined) return gapBounds(rates, count, Math.sqrt(z * z + 2 * Math.log(rates.length)));
  if (deviation === undefined) {
    if (count === 0) return { low: 0, high: 1 };
    const most = (z * z) / (2 * count);
    // By Pinsker's inequality, neither end is farther off than this.
    const reach = Math.sqrt(most / 2);
    return {
      low: farthestRate(mean, Math.max(0, mean - reach), most),
      high: farthestRate(mean, Math.min(1, mean + reach), most),
    };
  }
  if (count < FEWEST_FOR_A_MEAN) return { low: -Infinity, high: Infinity };
  // The second term allows for skew, and for events too rare to have been seen yet.
  const half = (z * deviation) / Math.sqrt(count) + (z * z * Math.max(1, deviation)) / count;
  return { low: mean - half, high: mean + half };
}

export function gapSample(rates: readonly number[], count: number): Sample {
  return { count, mean: Math.max(...rates) - Math.min(...rates), rates };
}

/** The least and the most that the gap can be if each rate is within its own interval. */
export function gapBounds(rates: readonly number[], count: number, z: number): Interval {
  const [top, bottom] = [Math.max(...rates), Math.min(...rates)].map((mean) => boundsOf({ count, mean }, z));
  return { low: Math.max(0, top.low - bottom.high), high: top.high - bottom.low };
}

/** The interval for a change between two independent means, from their own intervals (Newcombe's square-and-add). */
export function changeBounds(before: Interval & { mean: number }, after: Interval & { mean: number }): Interval {
  const change = after.mean - before.mean;
  return {
    low: change - Math.hypot(after.mean - after.low, before.high - before.mean),
    high: change + Math.hypot(after.high - after.mean, before.mean - before.low),
  };
}

/** The rate, on the way from the one seen to `end`, whose divergence from it is `most`. */
function farthestRate(seen: number, end: number, most: number): number {
  let near = seen;
  let far = end;
  for (let halving = 0; halving < HALVINGS && near !== far; halving++) {
    const middle = (near + far) / 2;
    if (divergence(seen, middle) > most) far = middle;
    else near = middle;
  }
  return (near + far) / 2;
}

/** Kullback and Leibler's, between two coins. */
function divergence(seen: number, rate: number): number {
  const heads = seen === 0 ? 0 : seen * Math.log(seen / rate);
  return seen === 1 ? heads : heads + (1 - seen) * Math.log((1 - seen) / (1 - rate));
}
