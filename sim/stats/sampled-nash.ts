// The Nash mix of a game whose payoffs are estimates.
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Interval } from './intervals.js';
import { transposed } from './linear.js';
import { guaranteeOf, optimalMix } from './nash.js';

export interface Sampled {
  readonly score: number;
  readonly variance: number;
}

export interface SampledGame {
  readonly cells: readonly (readonly Sampled[])[];
  /** Whether the columns are the rows, so that a cell and its mirror image are one estimate. */
  readonly mutual: boolean;
}

/** How far the mix moves when the payoffs are drawn again. Each interval holds 95% of the draws. */
export interface Sureness {
  readonly rows: readonly (Interval & { readonly picked: number })[];
  readonly value: Interval;
}

/** No draw is this many standard errors out. */
const OUT_OF_REACH = 5;

/** A parametric bootstrap, on dice of its own that never change, so that a run always gets the same report. */
export function surenessOf(game: SampledGame, draws: number): Sureness {
  const safe = game.mutual ? game.cells.findIndex(beatsAllBeyondReach) : -1;
  if (safe >= 0) {
    const rows = game.cells.map((_, row) => +(row === safe)).map((all) => ({ low: all, high: all, picked: all }));
    return { rows, value: { low: 0.5, high: 0.5 } };
  }
  const normal = normalDice();
  const values: number[] = [];
  const mixes = Array.from({ length: draws }, () => {
    const payoffs = redrawn(game, normal);
    const mix = optimalMix(payoffs);
    values.push(game.mutual ? 0.5 : guaranteeOf(payoffs, mix));
    return mix;
  });
  const rows = transposed(mixes).map((shares) => ({
    ...middleOf(shares),
    picked: shares.filter((share) => share > 0).length / draws,
  }));
  return { rows, value: middleOf(values) };
}

function beatsAllBeyondReach(cells: readonly Sampled[], row: number): boolean {
  return cells.every(({ score, variance }, at) => at === row || score - OUT_OF_REACH * Math.sqrt(variance) > 0.5);
}

function redrawn({ cells, mutual }: SampledGame, normal: () => number): number[][] {
  const payoffs: number[][] = [];
  for (let row = 0; row < cells.length; row++) {
    const drawn: number[] = [];
    for (let column = 0; column < cells[row].length; column++) {
      const { score, variance } = cells[row][column];
      drawn.push(mutual && column < row ? 1 - payoffs[column][row] : score + normal() * Math.sqrt(variance));
    }
    payoffs.push(drawn);
  }
  return payoffs;
}

function middleOf(values: readonly number[]): Interval {
  const sorted = Float64Array.from(values).sort();
  const tail = Math.max(0, Math.floor(0.025 * (sorted.length + 1)) - 1);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

/** Box and Muller's. */
function normalDice(): () => number {
  const generator = xoroshiro128plusFromState([0x243f6a88, 0x05a308d3, 0x13198a2e, 0x03707344]);
  const uniform = (): number => ((generator.next() >>> 1) + 0.5) / 2 ** 31;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
