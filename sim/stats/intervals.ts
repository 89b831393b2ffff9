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
  /** Where one game can give several of the values, which are then not independent. */
  readonly shared?: SharedGames | undefined;
}

/** Totals over each ordered pair of values that came from one game: all that an interval needs to allow for them. */
export interface SharedGames {
  readonly pairs: number;
  /** Of each pair's first value. */
  readonly sums: number;
  readonly products: number;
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

/** Near 0 or 1 only one end of an interval ever misses, so that end may have all the risk: 1.64 errors for 1.96. */
const ONE_SIDED = zFor(0.9) / Z_95;

const spreadOf = ({ count, sum, squares }: Moments): number => Math.max(0, squares - (sum * sum) / count);

/** How many of the values a game gives. */
const perGame = ({ count, shared }: Moments): number => 1 + (shared?.pairs ?? 0) / count;

/** The spread of whole games' totals, since the game is the unit of chance. */
function spreadByGame(values: Moments): number {
  if (values.shared === undefined) return spreadOf(values);
  const [{ pairs, sums, products }, mean] = [values.shared, values.sum / values.count];
  const spread = spreadOf(values) + products - 2 * mean * sums + mean * mean * pairs;
  // Sides that always add up to the same leave only rounding.
  return spread < 1e-12 * values.squares ? 0 : spread;
}

/** How many scores say as much as one from a game of its own. Rivals' scores say more, but are not credited with it. */
export function designEffect(scores: Moments): number {
  if (scores.shared === undefined || scores.count === 0) return 1;
  const spread = spreadOf(scores);
  return spread < 1e-9 ? perGame(scores) : Math.max(1, spreadByGame(scores) / spread);
}

function wilson({ count, sum }: Moments, spread: number, z: number): Interval {
  const centre = sum + (z * z) / 2;
  const half = z * Math.sqrt(spread + (z * z) / 4);
  const total = count + z * z;
  return {
    low: sum === 0 ? 0 : Math.max(0, (centre - half) / total),
    high: sum === count ? 1 : Math.min(1, (centre + half) / total),
  };
}

/**
 * Wilson's interval for the mean of scores from 0 to 1, with the variance seen in place of p(1 − p). Where every score
 * is 0 or 1 that is exactly Wilson's; draws narrow it, as they should. It leans to the middle, to allow for wins or
 * losses not yet seen. So that a score made of draws is not left behind, it also reaches as far out as it would if
 * the draws kept their part of the score.
 */
export function scoreInterval(scores: Moments, errors: number = Z_95): Interval {
  const { count, sum } = scores;
  if (count === 0) return { low: 0, high: 1 };
  const z = errors * Math.sqrt(designEffect(scores));
  const [spread, withoutDraws] = [spreadOf(scores), sum - (sum * sum) / count];
  const inner = wilson(scores, spread, z);
  if (spread >= withoutDraws) return inner;
  const outer = wilson(scores, withoutDraws, ONE_SIDED * z * Math.sqrt(spread / withoutDraws));
  return { low: Math.min(inner.low, outer.low), high: Math.max(inner.high, outer.high) };
}

/** A rate with Wilson's 95% interval. */
export function rateOf(count: number, of: number, shared?: SharedGames): Rate {
  const interval = scoreInterval({ count: of, sum: count, squares: count, shared });
  return { count, of, rate: of === 0 ? null : count / of, ...interval };
}

/** A mean with Student's 95% interval. */
export function meanOf(values: Moments): Mean {
  const { count, sum } = values;
  const mean = count === 0 ? null : sum / count;
  const games = count / perGame(values);
  if (mean === null || games < 2) return { mean, low: null, high: null };
  const error = Math.sqrt((spreadByGame(values) * games) / (games - 1)) / count;
  const half = (games > MANY ? Z_95 : jStat.studentt.inv(0.975, games - 1)) * error;
  return { mean, low: mean - half, high: mean + half };
}

/** For samples from separate games. */
export function pooled(all: readonly Moments[]): Moments {
  const total = (key: 'count' | 'sum' | 'squares'): number => all.reduce((sum, each) => sum + each[key], 0);
  return { count: total('count'), sum: total('sum'), squares: total('squares') };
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
