import { holdInThread } from '../../sim/plugins/load.js';
import { findingsOf } from '../../sim/reports/findings/findings.js';
import { Tally } from '../../sim/reports/tally.js';
import { playBatch } from '../../workers/play-batch.js';
import { compiled } from '../support/play.js';

/** A game of one roll, which seat 0 wins with the chance given for its two players. */
export const duel = (builds, chanceOf) => ({
  builds,
  start: (players) => ({ chance: chanceOf(players[0], players[1]) }),
  step: ({ chance }, table) => ({ top: [table.roll(10_000) <= Math.round(10_000 * chance) ? 0 : 1] }),
});

/** A duel between named picks. `chances` has each one's chance against those after it. */
export function tableDuel(chances) {
  const chanceOf = (one, other) => chances[one.pick][other.pick] ?? 1 - (chances[other.pick][one.pick] ?? 0.5);
  return duel({ traits: { pick: Object.keys(chances) } }, chanceOf);
}

/** Gives a function for the findings of any number of independent runs of a request. */
export async function runsOf(game, request) {
  const ready = await compiled({ ...request, game: holdInThread(game) });
  const { games } = ready.plan;
  return (run = 0) => {
    const tally = new Tally(ready.plan);
    tally.add(playBatch(ready, run * games, games));
    return findingsOf(tally);
  };
}

export const findingsFor = async (game, request) => (await runsOf(game, request))();

export const shareOfRuns = (runs, holds) =>
  Array.from({ length: runs }, (_, run) => holds(run)).filter(Boolean).length / runs;

export const byEntrant = (rows, key) => Object.fromEntries(rows.map((row) => [row.entrant, row[key]]));
