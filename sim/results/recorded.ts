// The series and counts of the games that a plan records. They vary in size, so they travel beside the columns.
import { type Count, isCountName } from '../engine/counts.js';
import type { Course } from '../engine/series.js';
import type { Plan } from '../plan/plan.js';
import { trackCount } from '../plan/recording.js';

/** Plain data, stored and sent as JSON. It lacks the parts that the game has none of. */
export interface RecordedGame extends Partial<Course> {
  readonly game: number;
  readonly counts?: readonly Readonly<Count>[];
}

interface Games {
  readonly first: number;
  readonly count: number;
  readonly recorded?: readonly RecordedGame[] | undefined;
}

/** To spread into a batch, which lacks the key if none of its games is recorded. */
export const withAny = (recorded: readonly RecordedGame[] = []): Pick<Games, 'recorded'> =>
  recorded.length === 0 ? {} : { recorded };

/** What differs between two playings of a recorded game, if anything. */
export function recordedDifference(game: number, one: Games, other: Games): 'series' | 'counts' | undefined {
  // A batch's recorded games are its first.
  const [first, second] = [one, other].map((batch) => batch.recorded?.[game - batch.first]);
  if (first === undefined || second === undefined) return undefined;
  const differ = (part: (recorded: RecordedGame) => unknown): boolean =>
    JSON.stringify(part(first)) !== JSON.stringify(part(second));
  if (differ(({ clock, tracks, leadChanges }) => [clock, tracks, leadChanges])) return 'series';
  return differ(({ counts }) => counts) ? 'counts' : undefined;
}

/** Checks all that later code relies on, in what came from a file or a queue. */
export function areRecordedGames(given: unknown, plan: Plan, { first, count }: Games): given is RecordedGame[] {
  const tracks = trackCount(plan.description, plan.seats);
  const isList = (list: unknown, length: number, passes: (item: never, place: number) => boolean): boolean =>
    Array.isArray(list) && list.length === length && (list as never[]).every(passes);
  const isCount = (entry: Count): boolean =>
    Array.isArray(entry) &&
    isCountName(entry[0]) &&
    isCountName(entry[1]) &&
    (entry[2] === null || (Number.isInteger(entry[2]) && entry[2] >= 0 && entry[2] < plan.seats)) &&
    Number.isInteger(entry[3]) &&
    Number.isFinite(entry[4]);
  const isCourse = ({ clock = [], tracks: own, leadChanges = 0 }: RecordedGame): boolean =>
    clock?.[0] === 0 &&
    isList(clock, clock.length, (time, place) => Number.isInteger(time) && (place === 0 || time > clock[place - 1])) &&
    isList(own, tracks, (values) =>
      isList(values, clock.length, (value) => value === null || Number.isFinite(value)),
    ) &&
    Number.isInteger(leadChanges);
  const isGame = (each: RecordedGame, row: number): boolean =>
    each?.game === first + row &&
    (tracks === 0 || isCourse(each)) &&
    (each.counts === undefined || isList(each.counts, each.counts?.length, isCount));
  return isList(given, recordedAmong(plan, { first, count }), isGame);
}

/** How many of some consecutive games a plan records. */
export const recordedAmong = ({ recorded = 0 }: Plan, { first, count }: Games): number =>
  Math.max(0, Math.min(count, recorded - first));
