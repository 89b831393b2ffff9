// The recorded games of a tally, and how to read their series.
import { withCommas } from '../../base/numbers.js';
import type { Course, Value } from '../../engine/series.js';
import type { SeriesDescription } from '../../plan/description.js';
import type { Plan } from '../../plan/plan.js';
import { trackCount } from '../../plan/recording.js';
import { scheduleOf } from '../../plan/schedule.js';
import { type Column, UNFINISHED } from '../../results/columns.js';
import type { RecordedGame } from '../../results/recorded.js';
import { counted } from '../format.js';

/** A recorded game, with who played it and how it ended. Lists are by seat. */
export interface SampledGame {
  readonly recorded: RecordedGame;
  readonly entrants: readonly number[];
  readonly results: readonly number[];
  /** How many sides won or drew. */
  readonly top: number;
}

/** A batch's recorded games are its first rows. Columns are by seat. */
export function sampledIn(
  all: readonly RecordedGame[],
  entrants: readonly Column[],
  results: readonly Column[],
  top: Column,
): SampledGame[] {
  const cells = (columns: readonly Column[], row: number): number[] => columns.map((column) => column[row]);
  return all.map((recorded, row) => ({
    recorded,
    entrants: cells(entrants, row),
    results: cells(results, row),
    top: top[row],
  }));
}

/** What the figures of series and counts need of a tally. */
export interface Sampled {
  readonly plan: Plan;
  readonly games: number;
  readonly sample: readonly SampledGame[];
  readonly winTogether: boolean;
}

/** One series through one finished game. It has a track for each seat, or one for the game. */
export interface Followed extends Omit<SampledGame, 'recorded'>, Course {
  /** What the clock read at the end. */
  readonly end: number;
}

/** An unfinished game has no winner and no end, so it is left out. */
export function followed({ plan, sample }: Sampled, series: SeriesDescription): Followed[] {
  const all = plan.description.series ?? [];
  const from = trackCount({ ...plan.description, series: all.slice(0, all.indexOf(series)) }, plan.seats);
  return sample.flatMap(({ recorded: { clock = [], tracks = [], leadChanges }, ...game }) => {
    if (game.results[0] === UNFINISHED) return [];
    const own = tracks.slice(from, from + (series.perSeat ? plan.seats : 1));
    return [{ ...game, clock, tracks: own, leadChanges, end: clock[clock.length - 1] }];
  });
}

/** The last point that was taken by some time. */
export function pointAt({ clock }: Course, time: number): number {
  let [low, high] = [0, clock.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (clock[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A track in which each gap has the last value before it. */
export function held(track: readonly Value[]): Value[] {
  let last: Value = null;
  return track.map((value) => {
    last = value ?? last;
    return last;
  });
}

/** The lowest of some sorted values that at least this share of them do not exceed. */
export const quantileOf = (sorted: ArrayLike<number>, share: number): number =>
  sorted[Math.max(0, Math.ceil(share * sorted.length - 1e-9) - 1)];

/** The time by which this share of some games have ended. */
export const endOfShare = (games: readonly Followed[], share: number): number =>
  quantileOf(Float64Array.from(games, ({ end }) => end).sort(), share);

/** `after 3 rounds`. */
export const afterTicks = (time: number, { description }: Pick<Plan, 'description'>): string =>
  time === 0 ? 'at the start' : `after ${counted(time, description.clock ?? ['step', 'steps'])}`;

/** Why there is no recorded game, if there is none. */
export function whyNoSample({ plan, sample }: Sampled): string | undefined {
  if (sample.length > 0) return undefined;
  if (plan.recorded === undefined)
    return 'This run has no series or counts: it was made before balancelab recorded them. Play it again to have them.';
  const recorded = `series and counts are recorded in the whole run's first ${counted(plan.recorded, plan.description.noun)}`;
  return `There are no series or counts here: ${recorded}, and none of those is among these.`;
}

/** Which games the figures are from. */
export function sampleInWords({ plan, games, sample }: Sampled): string {
  const [{ recorded = 0, description }, { cycle }] = [plan, scheduleOf(plan)];
  const all = counted(games, description.noun);
  if (sample.length === games) return `From all ${all}.`;
  if (sample.length < recorded)
    return `From a sample: the ${withCommas(sample.length)} of these ${all} that are numbered below ${withCommas(recorded)}.`;
  const evenness =
    cycle > recorded
      ? ', which are too few to play every seating'
      : recorded % cycle === 0
        ? ', which are seated as evenly as the rest'
        : '';
  return `From a sample: the first ${withCommas(recorded)} of the ${all}${evenness}.`;
}
