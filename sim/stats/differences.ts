import jStat from 'jstat';
import { type Interval, type Moments, pooled } from './intervals.js';

/** How far a mean moved, with a 95% interval and the two-sided p-value of no change. */
export interface Difference extends Interval {
  readonly change: number;
  readonly p: number;
}

/** Student's t is the normal distribution by here, and the library loses precision far beyond it. */
const MOST_FREEDOM = 100_000;

const mean = ({ sum, count }: Moments): number => sum / count;
const spread = (values: Moments): number => Math.max(0, values.squares - values.sum * mean(values));

function tested(change: number, centre: number, variance: number, freedom = MOST_FREEDOM): Difference {
  if (variance === 0) return { change, low: change, high: change, p: change === 0 ? 1 : 0 };
  const [error, degrees] = [Math.sqrt(variance), Math.min(freedom, MOST_FREEDOM)];
  const half = jStat.studentt.inv(0.975, degrees) * error;
  const p = Math.min(1, 2 * jStat.studentt.cdf(-Math.abs(centre) / error, degrees));
  return { change, low: centre - half, high: centre + half, p };
}

/** Welch's test, for two independent samples of at least two values each. */
export function meanDifference(before: Moments, after: Moments): Difference {
  const [a, b] = [before, after].map((values) => spread(values) / (values.count - 1) / values.count);
  const freedom = (a + b) ** 2 / (a ** 2 / (before.count - 1) + b ** 2 / (after.count - 1));
  const change = mean(after) - mean(before);
  return tested(change, change, a + b, freedom);
}

/**
 * For independent samples of scores from 0 to 1. Each is padded with a win and a loss (Agresti and Caffo), so that a
 * few games that all went one way do not pass for certainty.
 */
export function scoreDifference(before: Moments, after: Moments): Difference {
  const [a, b] = [before, after].map((scores) => pooled([scores, { count: 2, sum: 1, squares: 1 }]));
  return tested(mean(after) - mean(before), mean(b) - mean(a), spread(a) / a.count ** 2 + spread(b) / b.count ** 2);
}

/** For the changes in score between pairs of games, padded with a change each way (Bonett and Price). */
export function pairedScoreDifference(changes: Moments): Difference {
  const padded = pooled([changes, { count: 2, sum: 0, squares: 2 }]);
  return tested(mean(changes), mean(padded), spread(padded) / padded.count ** 2);
}

/** Student's test, for the changes in a value between at least two pairs of games. */
export function pairedMeanDifference(changes: Moments): Difference {
  const { count } = changes;
  const difference = tested(mean(changes), mean(changes), spread(changes) / (count - 1) / count, count - 1);
  // A few changes that are all alike have no spread, but are no surer than their signs.
  return { ...difference, p: Math.max(difference.p, Math.min(1, 2 ** (1 - count))) };
}

/**
 * Holm's adjusted p-values, in the order given. Calling those under 0.05 real keeps the chance of even one false alarm
 * under 5%, however the tests are correlated.
 */
export function holm(pValues: readonly number[]): number[] {
  const fromSmallest = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let floor = 0;
  fromSmallest.forEach((test, rank) => {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[test]));
    adjusted[test] = floor;
  });
  return adjusted;
}
