// The titles at stake, and a season's state.
import { type Frozen, type Holder, range, type Seat, type Side, type Table, type Team } from '../../../api/index.js';
import type { BoutKind } from '../bout-state.js';
import type { Wrestler } from '../rules.js';

export const MAX_MANAGERS = 16;

export type Match = BoutKind | 'royale';

export interface Title {
  readonly name: string;
  readonly match: Match;
  /** Defended in every round, on top of its manager's one defence. */
  readonly everyRound: boolean;
}

export const plainTitle = (name: string): Title => ({ name, match: 'singles', everyRound: false });

const AUTHORS_TITLES: readonly Title[] = [
  plainTitle('WrestleFest'),
  { name: 'Tag Team', match: 'tag', everyRound: false },
  { name: 'TV', match: 'singles', everyRound: true },
  plainTitle('Australian'),
  plainTitle('Transcontinental'),
  { name: 'Eliminator', match: 'eliminator', everyRound: false },
  { name: 'Steel Cage', match: 'cage', everyRound: false },
  { name: 'Battle Royale', match: 'royale', everyRound: false },
];

/** A season takes one for each manager, from the top. */
export const STANDARD_TITLES: readonly Title[] = [
  ...AUTHORS_TITLES,
  ...range(MAX_MANAGERS - AUTHORS_TITLES.length).map((place) => plainTitle(`Singles ${place + 1}`)),
];

/** The kinds of match in a season for these titles. Non-title bouts are singles. */
export function matchesFor(titles: readonly Title[]): Match[] {
  return [...new Set<Match>(['singles', ...titles.map(({ match }) => match)])];
}

/** Whether it is one of the titles of which a wrestler may hold only one. */
export const isExclusive = ({ match }: Title): boolean => match !== 'tag' && match !== 'royale';

export const STABLE_SIZE = 5;
/** The title of a bout that is not for one. */
export const NO_TITLE = -1;

export interface StableExtras {
  readonly tagTeam: Team;
  /** The titles that the stables file starts it with. The Tag Team title has no member. */
  readonly holds: readonly { readonly title: number; readonly member?: number }[];
}

export interface Stable extends Side<Wrestler> {
  readonly extras: StableExtras;
}

/** What a manager is being asked. The options are places in his stable, but for `keep`, where they are titles. */
export interface Decision {
  readonly kind: 'holder' | 'challenger' | 'nonTitle' | 'series' | 'keep';
  /** The title at stake, or `NO_TITLE`. */
  readonly title: number;
  /** For `keep`: the wrestler who has too many titles. */
  readonly member?: number;
}

/** The knockout for a vacant title. The first two in the queue fight, and the winner joins its back. */
export interface Series {
  readonly title: number;
  readonly queue: Holder[];
}

export interface Season {
  /** By seat. */
  readonly stables: readonly Stable[];
  readonly titles: readonly Title[];
  /** By title: who has it, and the last round in which it was defended. */
  readonly holders: (Holder | undefined)[];
  readonly lastDefended: number[];
  /** `holders` at the start and after each round, so its length is the number of the round being played. */
  readonly history: (readonly (Holder | undefined)[])[];
  /** The loser of the last round's cage match. */
  resting: Holder | undefined;
  /** Vacant titles still to be fought for in this round, and the series under way. */
  readonly vacancies: number[];
  series: Series | undefined;
  decision: Decision | undefined;
  bouts: number;
  titlesGivenUp: number;
  /** By seat. */
  readonly boutsWon: number[];
}

export type SeasonTable = Table<number>;

const QUESTIONS: Readonly<Record<Decision['kind'], string>> = {
  holder: 'crown',
  challenger: 'challenge',
  nonTitle: 'book',
  series: 'enter',
  keep: 'keep',
};

export function ask(
  season: Season,
  table: SeasonTable,
  seat: Seat,
  decision: Decision,
  options: readonly number[],
): number {
  season.decision = decision;
  return table.choose(seat, options, QUESTIONS[decision.kind]);
}

export function isResting({ resting, stables }: Frozen<Season>, seat: Seat, member: number | undefined): boolean {
  if (resting?.seat !== seat) return false;
  return member === undefined
    ? stables[seat].extras.tagTeam.members.includes(resting.member as number)
    : resting.member === member;
}

/** The titles that count towards a wrestler's limit of one. */
export function exclusiveTitlesOf({ titles, holders }: Frozen<Season>, seat: Seat, member: number): number[] {
  const held: number[] = [];
  for (let title = 0; title < titles.length; title++) {
    const holder = holders[title];
    if (holder?.seat === seat && holder.member === member && isExclusive(titles[title])) held.push(title);
  }
  return held;
}

/** A stable's wrestlers who are not resting. */
export function fitWrestlers(season: Season, seat: Seat): number[] {
  const fit: number[] = [];
  for (let member = 0; member < STABLE_SIZE; member++) if (!isResting(season, seat, member)) fit.push(member);
  return fit;
}

/** Those of them who could take an exclusive title without giving one up. */
export function untitledWrestlers(season: Season, seat: Seat): number[] {
  return fitWrestlers(season, seat).filter((member) => exclusiveTitlesOf(season, seat, member).length === 0);
}

export function titlesHeld({ holders }: Frozen<Season>, seat: Seat): number {
  let count = 0;
  for (const holder of holders) if (holder?.seat === seat) count++;
  return count;
}
