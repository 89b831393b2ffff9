// The gap from the best entrant to the worst, measured on games that had no part in picking them.

import { playersAlike } from '../reports/changes/changes.js';
import { SCORE } from '../reports/changes/series.js';
import type { SeriesTotals } from '../reports/changes/totals.js';
import { seatColumn } from '../results/columns.js';
import type { Interval } from '../stats/intervals.js';
import { type Estimate, Jackknife } from '../stats/jackknife.js';
import type { Session } from './session.js';

/** With fewer scores than this, a streak would pass for certainty. */
const FEWEST_SCORES = 30;

export interface Gap extends Interval {
  readonly best: string;
  readonly worst: string;
  readonly gap: number;
}

export interface GapChange extends Interval {
  readonly before: Gap;
  readonly after: Gap;
  readonly change: number;
  readonly significant: boolean;
  /** On each side. */
  readonly games: number;
}

export const hasGap = (totals: SeriesTotals): boolean => totals.field.length > 1 && !playersAlike(totals);

/** The places of the highest and the lowest score so far. */
function endsOf(totals: SeriesTotals): [number, number] {
  const scores = totals.field.map((place) => ({ place, ...totals.moments(SCORE, place) }));
  const ranked = scores.filter(({ count }) => count > 0).sort((a, b) => b.sum / b.count - a.sum / a.count);
  return [ranked[0].place, ranked[ranked.length - 1].place];
}

/**
 * Plays two plans on for some games more. The four scores share games and dice, so the jackknife judges the error.
 * It gives `null` if the games are too few to say anything.
 */
export async function measureGap(
  bothTotals: readonly SeriesTotals[],
  games: number,
  session: Session,
): Promise<GapChange | null> {
  const sides = bothTotals.map((totals) => ({ totals, ends: endsOf(totals) }));
  const first = Math.max(...bothTotals.map((totals) => totals.games));
  // For each side and each end, a sum of scores and then their count.
  const jackknife = new Jackknife(8);
  await session.map(sides, async ({ totals, ends }, side) => {
    const [score] = totals.series;
    for await (const batch of session.batches(totals.plan, first, first + games)) {
      const scores = score.read(batch);
      const places = scores.map((_, seat) => batch.columns[seatColumn('entrant', seat)]);
      for (let row = 0; row < batch.count; row++) {
        jackknife.begin(batch.first + row);
        for (let seat = 0; seat < places.length; seat++) {
          const end = ends.indexOf(places[seat][row]);
          if (end < 0) continue;
          jackknife.add(4 * side + 2 * end, scores[seat][row]);
          jackknife.add(4 * side + 2 * end + 1);
        }
      }
    }
  });
  const estimates = jackknife.estimate((total) => {
    const [before, after] = [0, 4].map((key) => total(key) / total(key + 1) - total(key + 2) / total(key + 3));
    return [before, after, after - before];
  });
  const fewest = Math.min(...[1, 3, 5, 7].map((key) => jackknife.total(key)));
  if (fewest < FEWEST_SCORES || !estimates.every(isWhole)) return null;
  const [before, after] = sides.map(({ totals, ends }, side): Gap => {
    const [best, worst] = ends.map((place) => totals.plan.entrants[place].label);
    const { mean: gap, low, high } = estimates[side];
    return { best, worst, gap, low, high };
  });
  const { mean: change, low, high } = estimates[2];
  return { before, after, change, low, high, significant: low > 0 || high < 0, games };
}

function isWhole(estimate: Estimate): estimate is Estimate & { mean: number; low: number; high: number } {
  return estimate.low !== null;
}
