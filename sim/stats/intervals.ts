import jStat from 'jstat';

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** A count of values, with their sum and the sum of their squares. */
export interface Moments {
  readonly count: number;
  readonly sum: number;
  readonly squares: number;
}

/** A figure is `null` where there is too little to go on. */
export interface Mean {
  readonly mean: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export interface Rate extends Interval {
  readonly count: number;
  readonly of: number;
  readonly rate: number | null;
}

/** From here on Student's t is the normal distribution, to four figures. */
const MANY = 10_000;

/** How many standard errors hold this share of a normal distribution: 1.96 for 0.95. */
export function zFor(confidence: number): number {
  return jStat.normal.inv((1 + confidence) / 2, 0, 1);
}

const Z_95 = zFor(0.95);

/**
 * Wilson's interval for the mean of scores from 0 to 1, with the variance seen in place of p(1 − p). Where every score
 * is 0 or 1 that is exactly Wilson's; draws narrow it, as they should.
 */
export function scoreInterval({ count, sum, squares }: Moments, z: number = Z_95): Interval {
  if (count === 0) return { low: 0, high: 1 };
  const spread = Math.max(0, squares - (sum * sum) / count);
  const centre = sum + (z * z) / 2;
  const half = z * Math.sqrt(spread + (z * z) / 4);
  const total = count + z * z;
  return {
    low: sum === 0 ? 0 : Math.max(0, (centre - half) / total),
    high: sum === count ? 1 : Math.min(1, (centre + half) / total),
  };
}

/** A rate with Wilson's 95% interval. */
export function rateOf(count: number, of: number): Rate {
  return { count, of, rate: of === 0 ? null : count / of, ...scoreInterval({ count: of, sum: count, squares: count }) };
}

/** A mean with Student's 95% interval. */
export function meanOf({ count, sum, squares }: Moments): Mean {
  const mean = count === 0 ? null : sum / count;
  if (mean === null || count === 1) return { mean, low: null, high: null };
  const variance = Math.max(0, squares - sum * mean) / (count - 1);
  const half = (count > MANY ? Z_95 : jStat.studentt.inv(0.975, count - 1)) * Math.sqrt(variance / count);
  return { mean, low: mean - half, high: mean + half };
}

export function pooled(all: readonly Moments[]): Moments {
  return all.reduce(
    (total, each) => ({
      count: total.count + each.count,
      sum: total.sum + each.sum,
      squares: total.squares + each.squares,
    }),
    { count: 0, sum: 0, squares: 0 },
  );
}

/**
 * Whether one score is above another beyond noise, when both were picked out of `among` scores. It asks for
 * simultaneous (Bonferroni) intervals that do not overlap, which holds however the scores are correlated.
 */
export function clearlyAbove(higher: Moments, lower: Moments, among: number): boolean {
  // Two sides' scores mirror each other, so they make one comparison.
  const z = among <= 2 ? Z_95 : zFor(1 - 0.05 / among);
  return scoreInterval(higher, z).low > scoreInterval(lower, z).high;
}
