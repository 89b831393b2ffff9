import { isDeepStrictEqual } from 'node:util';
import { type Batch, scoreOf, seatColumn } from '../plan/columns.js';
import type { Moments } from '../stats/intervals.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';

/** Whether game N of both runs has the same dice, and the same entrants in the same seats, for every N. */
export function arePaired(before: StoredRun, after: StoredRun): boolean {
  const seating = ({ manifest: { plan } }: StoredRun): unknown[] => [
    [plan.seed, plan.games, plan.seats, plan.versions.dice, plan.description.fixedSeats],
    plan.entrants.map(({ label, against }) => [label, against]),
  ];
  return before.complete && after.complete && isDeepStrictEqual(seating(before), seating(after));
}

/** For each entrant of two paired runs, the moments of its score in a game of one, less that in its twin. */
export function scoreChanges(before: StoredRun, after: StoredRun): Moments[] {
  const { entrants, seats } = before.manifest.plan;
  const changes = entrants.map(() => ({ count: 0, sum: 0, squares: 0 }));
  for (const [old, now] of overlaps(before, after)) {
    const end = Math.min(old.first + old.count, now.first + now.count);
    const [oldTop, nowTop] = [old.columns.top, now.columns.top];
    for (let seat = 0; seat < seats; seat++) {
      const places = old.columns[seatColumn('entrant', seat)];
      const [oldResults, nowResults] = [old, now].map(({ columns }) => columns[seatColumn('result', seat)]);
      for (let game = Math.max(old.first, now.first); game < end; game++) {
        const oldRow = game - old.first;
        const nowRow = game - now.first;
        const change = scoreOf(nowResults[nowRow], nowTop[nowRow]) - scoreOf(oldResults[oldRow], oldTop[oldRow]);
        const moments = changes[places[oldRow]];
        moments.count++;
        moments.sum += change;
        moments.squares += change * change;
      }
    }
  }
  return changes;
}

/** Every pair of batches that share some games. Two runs seldom cut their parts at the same places. */
function* overlaps(before: StoredRun, after: StoredRun): Generator<[Batch, Batch]> {
  const later = readBatches(after);
  let now: Batch | undefined = later.next().value;
  for (const old of readBatches(before)) {
    while (now !== undefined && now.first < old.first + old.count) {
      yield [old, now];
      if (now.first + now.count > old.first + old.count) break;
      now = later.next().value;
    }
  }
}
