import { range } from '../../../api/dice.js';
import type { BoutKind } from '../bout-state.js';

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
