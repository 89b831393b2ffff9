// How sure the Nash mix of a game is, when its payoffs are estimates.
import { type Constraint, solve } from 'yalps';
import { type Interval, zFor } from './intervals.js';
import { type Matrix, sumOf, transposed } from './linear.js';
import { guaranteeOf, optimalMix } from './nash.js';

interface Sampled {
  readonly score: number;
  readonly variance: number;
}

export interface SampledGame {
  readonly cells: readonly (readonly Sampled[])[];
  /** Whether the columns are the rows, so that the game is worth exactly a half. */
  readonly mutual: boolean;
  /** Rows that are known to be in no equilibrium. */
  readonly ruledOut?: readonly number[];
}

/** All of these intervals hold at once, with at least 95% confidence. */
interface MixBounds {
  readonly shares: readonly Interval[];
  readonly value: Interval;
}

type Term = readonly [constraint: number, coefficient: number];

const [TOTAL, SHARE] = [-1, -2];

/**
 * The least and the most that each row has in any mix that the samples cannot rule out. A true equilibrium gets the
 * game's value against every column, so it is among the mixes that do so when each payoff is given the benefit of the
 * doubt. Resampling would be simpler, but among many close rows its intervals miss the true shares nearly always.
 * The doubt is at least `leastZ` standard errors, so that the bounds claim no more than the caller's other tests.
 */
export function mixBoundsOf({ cells, mutual, ruledOut = [] }: SampledGame, leastZ: number): MixBounds {
  // One one-sided test for each column that the true mix must hold against, and each row that the true reply must.
  const z = Math.max(leastZ, zFor(1 - 0.1 / (cells[0].length + (mutual ? 0 : cells.length))));
  const shifted = (errors: number): Matrix =>
    cells.map((row) => row.map(({ score, variance }) => score + errors * Math.sqrt(variance)));
  const worth = (payoffs: Matrix): number => (mutual ? 0.5 : guaranteeOf(payoffs, optimalMix(payoffs)));
  const [hopeful, fearful] = [shifted(z), shifted(-z)];
  const value = { low: worth(fearful), high: worth(hopeful) };
  const sure = sureSaddleRow(hopeful, fearful);
  if (sure >= 0) return { shares: allOn(sure, cells.length), value };
  const open = [...cells.keys()].filter((row) => !ruledOut.includes(row));
  const bounds = shareBounds(open.map((row) => hopeful[row].map((payoff) => payoff - value.low)));
  return { shares: cells.map((_, row) => bounds[open.indexOf(row)] ?? { low: 0, high: 0 }), value };
}

const allOn = (row: number, rows: number): Interval[] =>
  Array.from({ length: rows }, (_, each) => ({ low: +(each === row), high: +(each === row) }));

/** The row of a cell that is surely the best in its column and the worst in its row, and so the only equilibrium. */
function sureSaddleRow(hopeful: Matrix, fearful: Matrix): number {
  return hopeful.findIndex((own, row) => {
    const column = own.indexOf(Math.min(...own));
    return (
      fearful[row].every((other, at) => at === column || other > own[column]) &&
      hopeful.every((other, at) => at === row || other[column] < fearful[row][column])
    );
  });
}

/** Over the mixes of rows whose margin is 0 or more in every column. */
function shareBounds(margins: Matrix): Interval[] {
  const binding = transposed(margins).filter((column) => Math.min(...column) < 0);
  const constraints: [number, Constraint][] = binding.map((_, at) => [at, { min: 0 }]);
  const terms = margins.map((_, row): Term[] => [[TOTAL, 1], ...binding.map((column, at): Term => [at, column[row]])]);
  const canLack = new Set<number>();
  const extreme = (row: number, direction: 'minimize' | 'maximize'): number => {
    const variables = terms.with(row, [...terms[row], [SHARE, 1]]).entries();
    const found = solve<number, number>(
      { direction, objective: SHARE, constraints: [...constraints, [TOTAL, { equal: 1 }]], variables },
      { includeZeroVariables: true },
    );
    // The widest bound is never wrong.
    if (found.status !== 'optimal') return +(direction === 'maximize');
    for (const [each, share] of found.variables) if (share <= 0) canLack.add(each);
    return Math.abs(found.result);
  };
  const highs = margins.map((own, row) => (Math.min(...own) >= 0 ? 1 : extreme(row, 'maximize')));
  return highs.map((high, row) => ({ low: canLack.has(row) ? 0 : extreme(row, 'minimize'), high }));
}

/** How often each of the two tests may part rows that are truly equal. */
const FALSE_SPLITS = 0.002;

/**
 * Groups the rows of a game that its samples cannot tell apart: no two in a group differ beyond noise, either against
 * one column or over all. Between such rows an exact solution would follow the noise, and give one of them everything.
 */
export function lookalikesIn(game: SampledGame, known: (one: number, other: number) => boolean): number[][] {
  const { cells, mutual } = game;
  const [inOne, inAll] = [cells[0].length, 1].map((tests) => zFor(1 - FALSE_SPLITS / tests));
  const alike = (one: number, other: number): boolean => {
    let [gap, variance] = [0, 0];
    for (let column = 0; column < cells[one].length; column++) {
      // The pair's own matchup is in both rows, and must count once.
      if (mutual && column === one) continue;
      const [own, theirs] = [cells[one][column], cells[other][column]];
      if (Math.abs(own.score - theirs.score) > inOne * Math.sqrt(own.variance + theirs.variance)) return false;
      gap += own.score - theirs.score;
      variance += own.variance + theirs.variance;
    }
    return Math.abs(gap) <= inAll * Math.sqrt(variance) && !known(one, other);
  };

  // From the strongest, so that the groups that matter form first.
  const totals = cells.map((row) => sumOf(row.map(({ score }) => score)));
  const groups: number[][] = [];
  for (const row of [...cells.keys()].sort((a, b) => totals[b] - totals[a])) {
    const group = groups.find((members) => members.every((member) => alike(row, member)));
    if (group === undefined) groups.push([row]);
    else group.push(row);
  }
  return groups;
}
