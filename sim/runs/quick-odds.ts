// A first look at a field's scores, for while it is being edited. Nothing is stored.
import { needsNetworks } from '../../workers/learn-ahead.js';
import { withPool } from '../../workers/pool.js';
import type { Plan } from '../plan/plan.js';
import { definitionOf, findMode, playsPerfectly } from '../plan/registry.js';
import { scheduleOf } from '../plan/schedule.js';
import { namesIn } from '../reports/shown-names.js';
import { sliceOf } from '../reports/stopping.js';
import { Tally } from '../reports/tally.js';
import type { Batch } from '../results/columns.js';
import { type Interval, scoreInterval } from '../stats/intervals.js';

export interface QuickScore extends Interval {
  readonly label: string;
  readonly games: number;
  readonly score: number;
}

export interface QuickOdds {
  /** For each of the field, in order. There are none if `lack` says why. */
  readonly scores: readonly QuickScore[];
  readonly games: number;
  readonly unfinished: number;
  readonly lack: string | null;
}

const without = (lack: string): QuickOdds => ({ scores: [], games: 0, unfinished: 0, lack });

/** Plays as many of the plan's games as there is time for, and counts whole rounds, so that all meet the same field. */
export async function quickOdds(plan: Plan, milliseconds: number): Promise<QuickOdds> {
  const mode = findMode(await definitionOf(plan), plan.mode);
  if ((await needsNetworks(plan)) || plan.entrants.some((entrant) => playsPerfectly(mode, entrant))) {
    return without('These players must learn or solve the game first, so their odds need a run.');
  }
  const batches: Batch[] = [];
  // The flags that suit long runs would spend this one warming up.
  await withPool({ workers: 1, v8Flags: [] }, async (pool) => {
    for await (const batch of pool.play(plan, { signal: AbortSignal.timeout(milliseconds) })) batches.push(batch);
  });
  const played = batches.reduce((sum, { count }) => sum + count, 0);
  const games = played - (played % scheduleOf(plan).cycle);
  if (games === 0) return without('This field takes too long to play for a first look, so its odds need a run.');

  const tally = new Tally(plan);
  for (const batch of batches.filter(({ first }) => first < games)) {
    tally.add(sliceOf(batch, batch.first, Math.min(games, batch.first + batch.count)));
  }
  const scores = namesIn(plan).flatMap((label, place) => {
    const record = tally.record([place]);
    if (plan.entrants[place].against) return [];
    return { label, games: record.count, score: record.sum / Math.max(1, record.count), ...scoreInterval(record) };
  });
  return { scores, games, unfinished: tally.unfinished, lack: null };
}
