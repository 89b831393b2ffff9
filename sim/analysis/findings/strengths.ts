import { designEffect } from '../../stats/intervals.js';
import { dot, sumOf, type Vector } from '../../stats/linear.js';
import { type Choice, scoreOf } from './choices.js';
import type { Payoffs } from './payoffs.js';

/** Each choice's score over the whole field, and how noisy any weighted sum of these is. */
export class Strengths {
  readonly scores: Vector;
  /** A full table of two-sided games lets all face the same rivals, each counted once and a mirror match as even. */
  private readonly tabled: boolean;

  constructor(
    readonly field: readonly Choice[],
    private readonly payoffs: Payoffs,
  ) {
    const { seats, complete, caveat, cells } = payoffs;
    this.tabled = seats === 2 && complete && caveat === '';
    this.scores = this.tabled
      ? cells.map((row) => sumOf(row.map(({ score }) => score)) / row.length)
      : field.map(scoreOf);
  }

  /** Of the sum of `weights` times `scores`. */
  variance(weights: Vector): number {
    const { cells, mutual, seats } = this.payoffs;
    let total = 0;
    for (const [row, weight] of weights.entries()) {
      if (this.tabled) {
        // In a mutual table one cell moves two scores, in opposite directions.
        const reach = mutual ? row : cells[row].length;
        for (let column = 0; column < reach; column++) {
          total += ((weight - (mutual ? weights[column] : 0)) / cells[row].length) ** 2 * cells[row][column].variance;
        }
      } else {
        const { record } = this.field[row];
        const { count, sum, squares } = record;
        // Rivals at one table take wins from each other. Leaving the squares uncentred allows for the worst of that.
        const centring = seats === 1 ? (sum + 1) ** 2 / (count + 2) : 0;
        total += (weight ** 2 * designEffect(record) * (squares + 1 - centring)) / count ** 2;
      }
    }
    return total;
  }

  clearlyAbove(higher: Choice, lower: Choice, z: number): boolean {
    const weights = this.field.map((choice) => +(choice === higher) - +(choice === lower));
    const gap = dot(weights, this.scores);
    return gap > 0 && gap > z * Math.sqrt(this.variance(weights));
  }
}
