import { type Mean, meanOf } from './intervals.js';

/** Enough for an interval's own width to be good to about 9%. */
const GROUPS = 64;
const GOLDEN_RATIO = 0x9e3779b9;

/** Some figures worked out from totals. A figure that cannot be worked out is NaN. */
type Statistic = (total: (key: number) => number) => readonly number[];

export interface Estimate extends Mean {
  readonly standardError: number | null;
}

/**
 * Totals for figures whose parts are not independent within one game, such as the reigns of one campaign. Games are
 * dealt into groups, and a figure's error is judged by how it moves when each group is left out in turn.
 */
export class Jackknife {
  private readonly cells: Float64Array;
  private readonly used = new Set<number>();
  private offset = 0;

  constructor(private readonly keys: number) {
    this.cells = new Float64Array(GROUPS * keys);
  }

  /** What is added next belongs to this game. The golden ratio spreads every cycle of seatings evenly over the groups. */
  begin(game: number): void {
    this.offset = Math.floor(((Math.imul(game, GOLDEN_RATIO) >>> 0) / 2 ** 32) * GROUPS) * this.keys;
    this.used.add(this.offset);
  }

  add(key: number, amount = 1): void {
    this.cells[this.offset + key] += amount;
  }

  total(key: number): number {
    let total = 0;
    for (let at = key; at < this.cells.length; at += this.keys) total += this.cells[at];
    return total;
  }

  /** Each figure with its 95% interval, which it lacks if it rests on a single group. */
  estimate(statistic: Statistic): Estimate[] {
    const totals = new Map<number, number>();
    const total = (key: number): number => totals.get(key) ?? (totals.set(key, this.total(key)).get(key) as number);
    const replicates = [...this.used].map((offset) => statistic((key) => total(key) - this.cells[offset + key]));
    const replicatesOf = (figure: number): number[] => replicates.map((replicate) => replicate[figure]);
    return statistic(total).map((value, figure) => jackknifed(value, replicatesOf(figure)));
  }
}

/** A figure with its 95% interval, from what it would be with each group of games left out. */
export function jackknifed(value: number, replicates: readonly number[]): Estimate {
  const count = replicates.length;
  // Tukey's pseudo-values, less the value itself.
  const shifts = replicates.map((replicate) => (count - 1) * (value - replicate));
  const sum = shifts.reduce((total, shift) => total + shift, 0);
  const squares = shifts.reduce((total, shift) => total + shift * shift, 0);
  const { mean, high } = meanOf({ count, sum, squares });
  if (mean === null || high === null || Number.isNaN(sum)) {
    return { mean: Number.isNaN(value) ? null : value, low: null, high: null, standardError: null };
  }
  const standardError = Math.sqrt(Math.max(0, squares - sum * mean) / (count - 1) / count);
  return { mean: value, low: value - (high - mean), high: value + (high - mean), standardError };
}
