// A sweep's table of entrant by player count, and its words. It imports no analysis, so pages can bundle it.

import { groupBy } from '../../base/key-paths.js';
import { counted, firstFew, listed, percent, valueWord, withinNoiseOf } from '../../reports/format.js';
import type { Interval } from '../../stats/intervals.js';
import type { Score } from '../plans.js';

export interface ByPlayers {
  /** Players who are all alike can differ only by their seats. */
  readonly rows: 'entrants' | 'seats';
  /** The key of the sweep's other `--vary`, if it has one. */
  readonly key: string | null;
  readonly counts: readonly PlayerCount[];
  /** `null` where there is no even share to judge by. */
  readonly verdict: string | null;
}

/** One cell of the sweep. */
export interface PlayerCount {
  readonly seats: number;
  /** Of the other key. */
  readonly value?: unknown;
  /** What a side scores on average: 1 / `seats` if each game has one win to share. `null` if the sides are not like rivals. */
  readonly even: number | null;
  /** Identical entrants are pooled under the first one's label. */
  readonly scores: readonly CountScore[];
}

export interface CountScore extends Score {
  readonly label: string;
  /** The score less the even share. Its interval holds at once with all the others in the table. */
  readonly fromEven: Edge | null;
}

export interface Edge extends Interval {
  readonly difference: number;
  readonly significant: boolean;
}

export const PLAYERS = ['player', 'players'] as const;

/** The counts for each value of the other key, under what that value is called: `trade=2`, or nothing. */
export function tablesOf({ key, counts }: Omit<ByPlayers, 'verdict'>): [setting: string, counts: PlayerCount[]][] {
  return [...groupBy(counts, ({ value }) => (key === null ? '' : `${key}=${valueWord(value)}`))];
}

export const labelsIn = (counts: readonly PlayerCount[]): string[] => [
  ...new Set(counts.flatMap(({ scores }) => scores.map(({ label }) => label))),
];

export const scoreIn = ({ scores }: PlayerCount, label: string): CountScore | undefined =>
  scores.find((each) => each.label === label);

const points = (share: number): string => (100 * Math.abs(share)).toFixed(1);

/** `+2.1 ●`. */
export function edgeText({ difference, significant }: Edge): string {
  const sign = points(difference) === '0.0' ? '' : difference < 0 ? '−' : '+';
  return `${sign}${points(difference)}${significant ? ' ●' : ''}`;
}

/** How to read the table, a sentence each. */
export function notesOnPlayers({ counts }: ByPlayers): string[] {
  const reaches = counts.flatMap(({ scores }) =>
    scores.map(({ score, low, high }) => Math.max(score - low, high - score)),
  );
  const judged = counts.filter(({ even }) => even !== null);
  const isOneWin = judged.every(({ even, seats }) => even === 1 / seats);
  return [
    judged.length > 0 && 'Beside each score is how many points it is from an even share; ● marks those beyond noise.',
    !isOneWin && 'Not every game has just one win to share, so the even share is what a side scores on average.',
    judged.length < counts.length &&
      'There is no even share for a lone player, unlike sides, or sides that win together.',
    `Each score is within ±${points(reaches.reduce((a, b) => Math.max(a, b), 0))} points.`,
  ].filter((note) => note !== false);
}

/** A score that has an even share to be judged by. */
interface Judged extends Edge {
  readonly label: string;
  readonly score: number;
  readonly count: PlayerCount;
}

function judgedIn(counts: readonly PlayerCount[]): Judged[] {
  return counts.flatMap((count) =>
    count.scores.flatMap(({ label, score, fromEven }) =>
      fromEven === null ? [] : { ...fromEven, label, score, count },
    ),
  );
}

/** The greatest distance from an even share among some scores, and the least and the most that it can be. */
function furthestOf(all: readonly Judged[]): Interval & { readonly distance: number } {
  const most = (of: (each: Judged) => number): number => all.reduce((far, each) => Math.max(far, of(each)), 0);
  return {
    distance: most(({ difference }) => Math.abs(difference)),
    low: most(({ low, high }) => Math.max(low, -high)),
    high: most(({ low, high }) => Math.max(-low, high)),
  };
}

const MOST_COUNTS_TOLD = 4;

function withCounts(counts: readonly PlayerCount[], last: 'and' | 'or'): string {
  const seats = [...new Set(counts.map((count) => count.seats))];
  const isRun = seats.length > MOST_COUNTS_TOLD && seats.every((each, place) => each === seats[0] + place);
  return `with ${isRun ? `${seats[0]} to ${seats.at(-1)}` : listed(seats.map(String), last)} players`;
}

export function verdictOnPlayers(table: Omit<ByPlayers, 'verdict'>): string | null {
  const counts = table.counts.filter(({ even }) => even !== null);
  const all = judgedIn(counts);
  if (all.length === 0) return null;
  const nobody = `no ${table.rows === 'seats' ? 'seat' : 'entrant'} is off its even share beyond noise`;
  const opening = table.rows === 'seats' ? 'The players are all alike, so only their seats can differ. ' : '';
  const at = (some: readonly PlayerCount[]): string => `W${withCounts(some, 'or').slice(1)}`;
  if (!all.some(({ significant }) => significant)) {
    const whatever = table.key === null ? '' : `, and any of these values of ${table.key}`;
    return `${opening}${at(counts)}${whatever}, ${nobody}: all are within ${points(furthestOf(all).high)} points of it.`;
  }
  if (table.key !== null) return opening + mostEven({ ...table, counts });
  const level = counts.filter(({ scores }) => !scores.some(({ fromEven }) => fromEven?.significant));
  return `${opening}${furthestInWords(all)}${level.length === 0 ? '' : ` ${at(level)}, ${nobody}.`}`;
}

function furthestInWords(all: readonly Judged[]): string {
  const rows = [...groupBy(all, ({ label }) => label)].map(([label, own]) => ({ label, own, ...furthestOf(own) }));
  const [first] = rows.filter(({ low }) => low > 0).sort((a, b) => b.distance - a.distance);
  const close = rows.filter((row) => row !== first && row.high >= first.low).map(({ label }) => label);
  const isTold = ({ difference }: Judged, place: number, { length }: readonly Judged[]): boolean =>
    length <= MOST_COUNTS_TOLD || place === 0 || place === length - 1 || Math.abs(difference) === first.distance;
  const clauses = first.own.filter(isTold).map(({ score, difference, significant, count }) => {
    const edge = significant ? `${points(difference)} points ${difference < 0 ? 'under' : 'over'}` : 'within noise of';
    return `${percent(score)} with ${counted(count.seats, PLAYERS)} (${edge} an even ${percent(count.even)})`;
  });
  return `${first.label} is furthest from an even share${withinNoiseOf(close)}: it scores ${listed(clauses)}.`;
}

/** Only values that were played at every count can be compared. */
function mostEven(table: Omit<ByPlayers, 'verdict'>): string {
  const wanted = new Set(table.counts.map(({ seats }) => seats)).size;
  const tables = tablesOf(table);
  const ranked = tables
    .filter(([, counts]) => counts.length === wanted)
    .map(([setting, counts]) => ({ setting, ...furthestOf(judgedIn(counts)) }))
    .sort((a, b) => a.distance - b.distance);
  if (ranked.length === 0) return `No value of ${table.key} could be played ${withCounts(table.counts, 'and')}.`;
  const [best, ...rest] = ranked;
  const close = rest.filter(({ low }) => low <= best.high).map(({ setting }) => setting);
  const partial = tables.flatMap(([setting, counts]) => (counts.length < wanted ? setting : []));
  const leftOut = partial.length === 0 ? '' : ` That leaves out ${listed(firstFew(partial))}, for lack of some counts.`;
  return (
    `Taking the games ${withCounts(table.counts, 'and')} together, ${best.setting} is the most even${withinNoiseOf(close)}: ` +
    `its furthest score is ${points(best.distance)} points (${points(best.low)} to ${points(best.high)}) from an even share.${leftOut}`
  );
}
