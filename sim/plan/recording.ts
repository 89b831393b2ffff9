// Which of a run's games have their series and counts recorded.
import type { GameDescription } from './description.js';
import type { Plan } from './plan.js';
import { scheduleOf } from './schedule.js';

/** Enough to know a share to about three points. They are played before V8 has warmed up, so more would slow every run. */
const USUAL_GAMES = 1000;
/** A large field may take this many to play every seating once. */
export const MOST_RECORDED = 10_000;
/** Games times the lists of values that each has, which bounds a game with many seats and many series. */
const MOST_TRACKS = 50_000;

/** How many lists of values a recorded game has. */
export function trackCount({ series = [] }: GameDescription, seats: number): number {
  return series.reduce((tracks, { perSeat }) => tracks + (perSeat ? seats : 1), 0);
}

/**
 * The plan, with its first games to be recorded: whole cycles of its seatings, and so an even sample. Their number does
 * not depend on how many are played, so a run that is stopped early, or at a precision, has the same sample.
 */
export function withRecording(plan: Plan): Plan {
  const { cycle } = scheduleOf(plan);
  const most = Math.min(MOST_RECORDED, Math.floor(MOST_TRACKS / trackCount(plan.description, plan.seats)));
  const cycles = Math.min(Math.ceil(USUAL_GAMES / cycle), Math.floor(most / cycle));
  return { ...plan, recorded: cycles === 0 ? most : cycles * cycle };
}

/** Why a plan's run has no series, or no counts, if it can have none. It follows "has no series: ". */
export function whyUnrecorded({ recorded, description }: Plan, wanted: 'series' | 'counts'): string | undefined {
  if (recorded === undefined) return 'it was made before balancelab recorded them, so play it again';
  if (wanted === 'series' && description.series === undefined) return 'its game has no "series" or "seatSeries"';
  return undefined;
}
