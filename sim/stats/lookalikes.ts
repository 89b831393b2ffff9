import { zFor } from './intervals.js';
import { sumOf } from './linear.js';
import type { SampledGame } from './sampled-nash.js';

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
