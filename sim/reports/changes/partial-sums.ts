// Totals for a figure in which some games count for less than others, or not at all.
import type { Column } from '../../results/columns.js';
import type { Moments } from '../../stats/intervals.js';

const [ROWS, WEIGHTS, WEIGHTED, SQUARED, SQUARED_BY_VALUE, SQUARED_BY_SQUARE, SIZE] = [0, 1, 2, 3, 4, 5, 6];

export class PartialSums {
  private readonly cells: Float64Array;

  constructor(keys: number) {
    this.cells = new Float64Array(keys * SIZE);
  }

  /** Takes the rows that have no value, or a weight under 1. It gives the values with 0 in their places. */
  take(keys: Column, values: Column, weights: Column | undefined): Column {
    if (weights === undefined && !(values instanceof Float64Array && values.includes(NaN))) return values;
    const { cells } = this;
    return values.map((value, row) => {
      const weight = Number.isNaN(value) ? 0 : (weights?.[row] ?? 1);
      if (weight === 1) return value;
      const at = keys[row] * SIZE;
      cells[at + ROWS]++;
      if (weight === 0) return 0;
      cells[at + WEIGHTS] += weight;
      cells[at + WEIGHTED] += weight * value;
      cells[at + SQUARED] += weight ** 2;
      cells[at + SQUARED_BY_VALUE] += weight ** 2 * value;
      cells[at + SQUARED_BY_SQUARE] += (weight * value) ** 2;
      return 0;
    });
  }

  /** How many rows it has taken. */
  rows(key: number): number {
    return this.cells[key * SIZE + ROWS];
  }

  /**
   * Joins its rows to the moments of all, in which they stood as 0. The result has the weighted mean, and a count of the
   * whole games that would say as much (Kish), so that the usual intervals hold.
   */
  joined(all: Moments, key: number): Moments {
    if (this.rows(key) === 0) return all;
    const own = this.cells.subarray(key * SIZE);
    const whole = all.count - own[ROWS];
    const [weights, squared] = [whole + own[WEIGHTS], whole + own[SQUARED]];
    if (weights === 0) return { count: 0, sum: 0, squares: 0 };
    const mean = (all.sum + own[WEIGHTED]) / weights;
    const spread =
      all.squares + own[SQUARED_BY_SQUARE] - 2 * mean * (all.sum + own[SQUARED_BY_VALUE]) + mean ** 2 * squared;
    const count = weights ** 2 / squared;
    return { count, sum: count * mean, squares: count * (Math.max(0, spread) / squared + mean ** 2) };
  }
}
