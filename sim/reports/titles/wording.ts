// What is said of title odds, in the terminal and on a page alike. It imports no counting, so pages can bundle it.

import type { GameDescription } from '../../plan/description.js';
import type { Mean } from '../../stats/intervals.js';
import type { Figures } from '../figures.js';
import { closeTo, counted, meanWithRange, percent, percentWithRange, withinNoiseOf } from '../format.js';
import { withValueNames } from '../shown-names.js';
import type { Haul } from './advantages.js';
import type { TitleHistory } from './campaign.js';
import type { HolderOdds } from './odds.js';
import type { TitleFigures, TitlesFigures } from './title-tally.js';

/** Who has a title. Entrants go by their places in the plan, and a slot is as in `claimantsOf`. */
export type Who =
  | readonly ['side', entrant: number]
  | readonly ['holder', entrant: number, slot: number]
  | readonly ['build', build: string]
  | readonly ['nobody']
  /** The holder, or the side, that also has it at the end. */
  | readonly ['lastHolder']
  | readonly ['lastSide'];

export type NamedOdds = HolderOdds & { readonly label: string };
export type HeldOdds = NamedOdds & { readonly who: Who };
type Rounds = Pick<TitlesFigures, 'rounds' | 'roundNoun' | 'lastRound'>;

export const NOBODY = 'Nobody';

/** Those that took part, from the likeliest. */
export function likeliest<Odds extends NamedOdds>(all: readonly Odds[]): Odds[] {
  return all.filter(({ of }) => of > 0).sort((a, b) => (b.rate ?? 0) - (a.rate ?? 0));
}

/** The field, and any of its opponents that ever has the title. A GM, for one, is not in the running. */
export function sidesOf({ sides }: TitleFigures): HeldOdds[] {
  const named = sides.map((side, place) => ({ ...side, label: side.entrant, who: ['side', place] as const }));
  return likeliest(named.filter(({ against, byRound }) => !against || byRound.some(({ count }) => count > 0)));
}

/** Members and teams, unless each is simply its side. */
export function holdersOf({ holders, sides }: TitleFigures): HeldOdds[] {
  if (holders.every(({ wholeSide }) => wholeSide)) return [];
  const named = holders.map((holder): HeldOdds => {
    const { name, entrant, member } = holder;
    const place = sides.findIndex((side) => side.entrant === entrant);
    return { ...holder, label: `${name} (${entrant})`, who: ['holder', place, member === null ? 0 : member + 1] };
  });
  return likeliest(named);
}

/**
 * The odds that nobody has it. Where the sides are unlike and only the field is followed there are none to give: a
 * title that the field lacks may well be someone else's.
 */
export function vacancyOf({ sides, vacant }: TitleFigures, { fixedSeats }: GameDescription): HeldOdds | undefined {
  const opponentsFollowed = sides.some(({ against, byRound }) => against && byRound.some(({ count }) => count > 0));
  return fixedSeats && !opponentsFollowed ? undefined : { ...vacant, label: NOBODY, who: ['nobody'] };
}

/** A title that is only ever won, and never lost, has no reigns to speak of. */
export function isEverAtStake({ reigns: { survival }, start }: TitleFigures): boolean {
  return survival.length > 0 && (start !== null || survival.some(({ rate }) => rate !== 1));
}

/** The title that an entrant ends with just as often as it wins the campaign, or failing that the first. */
export function mainTitle({ titles, entrants }: Pick<Figures, 'titles' | 'entrants'>): TitleFigures {
  const all = (titles as TitlesFigures).titles;
  const decides = ({ sides }: TitleFigures): boolean =>
    entrants.every(({ label, wins }) => sides.find(({ entrant }) => entrant === label)?.count === wins);
  return all.findLast(decides) ?? all[0];
}

/** The main title, then the others in the game's order. */
export function titlesInOrder(figures: Pick<Figures, 'titles' | 'entrants'>): TitleFigures[] {
  const main = mainTitle(figures);
  return [main, ...(figures.titles as TitlesFigures).titles.filter((title) => title !== main)];
}

type NamedHaul = Haul & { readonly label: string };

/** Who collects titles. With only one title, the sides' hauls would repeat its odds. */
export function haulsOf({ titles, collectors }: TitlesFigures): { sides: NamedHaul[]; builds: NamedHaul[] } {
  const contenders = new Set(titles.length > 1 ? titles.flatMap(sidesOf).map(({ label }) => label) : []);
  const sides = collectors.sides.map((each) => ({ ...each, label: each.entrant }));
  const builds = collectors.builds.map((each) => ({ ...each, label: withValueNames(each.build) }));
  return { sides: sides.filter(({ label }) => contenders.has(label)), builds };
}

/** A mean of shares, as points with their range. */
export function meanInPoints({ mean, low, high }: Mean): string {
  const hundredfold = (share: number | null): number | null => (share === null ? null : 100 * share);
  return meanWithRange({ mean: hundredfold(mean), low: hundredfold(low), high: hundredfold(high) });
}

/** `12 rounds`, or `6 stops and the final`. */
export function roundsInWords({ rounds, roundNoun, lastRound }: Rounds): string {
  return lastRound === undefined
    ? counted(rounds, roundNoun)
    : `${counted(rounds - 1, roundNoun)} and the ${lastRound}`;
}

/** For an axis or a table's head: `start`, `1`, `2`, `final`. */
export function roundTick({ rounds, lastRound }: Rounds, round: number): string {
  return round === 0 ? 'start' : round === rounds && lastRound !== undefined ? lastRound : `${round}`;
}

export function afterRound({ rounds, roundNoun, lastRound }: Rounds, round: number): string {
  if (round === 0) return 'at the start';
  return round === rounds && lastRound !== undefined ? `after the ${lastRound}` : `after ${roundNoun[0]} ${round}`;
}

/** Names a favourite only where its interval is clear of the next one's. */
export function leadFor(order: readonly NamedOdds[], title = 'it'): string {
  const [first, second] = order;
  if (first === undefined || first.count === 0) return `No entrant ends with ${title}`;
  const odds = percentWithRange(first.rate, first);
  if (second === undefined) return `${first.label} ends with ${title} ${odds} of the time`;
  const doubt = withinNoiseOf(closeTo(order).map(({ label }) => label));
  if (doubt === '') return `${first.label} is the likeliest to end with ${title}, at ${odds}`;
  return `${first.label} leads for ${title} at ${odds}${doubt}`;
}

/** Where a title always starts vacant, drawing the start would only squash the rest. */
export const firstRoundShown = ({ start }: TitleFigures): number => (start === null ? 1 : 0);

/** Of some sides' lines, the one that rises or falls most from end to end. Intervals that overlap show no move. */
export function largestMove(title: TitleFigures, sides: readonly NamedOdds[], titles: Rounds): string {
  const [first, { rounds, roundNoun, lastRound }] = [firstRoundShown(title), titles];
  const held = title.vacant.byRound.findIndex(({ count, of }) => count < of);
  if (held < 0) return 'No entrant ever holds it';
  if (held === rounds) return `It is not won until the ${lastRound ?? `last ${roundNoun[0]}`}`;
  const moves = sides
    .map(({ label, byRound }) => {
      const [from, to] = [byRound[first], byRound[rounds]];
      const size = Math.abs((to.rate ?? 0) - (from.rate ?? 0));
      const doubt = Math.hypot(from.high - from.low, to.high - to.low) / 2;
      return { label, from, to, size, low: size - doubt, high: size + doubt };
    })
    .filter(({ from, to }) => from.high < to.low || to.high < from.low)
    .sort((a, b) => b.size - a.size);
  const start = afterRound(titles, first);
  if (moves.length === 0) return `No side's odds at the end differ clearly from those ${start}`;
  const [{ label, from, to }] = moves;
  const span = `from ${percent(from.rate)} ${start} to ${percent(to.rate)} at the end`;
  if (sides.length === 1) return `${label} goes ${span}`;
  return `The largest move is by ${label}, ${span}${withinNoiseOf(closeTo(moves).map((move) => move.label))}`;
}

/** How one campaign's titles ended. Where the sides are unlike, one that the field lacks need not be vacant. */
export function titlesAtEnd(
  { titles, seats }: { titles: readonly TitleHistory[]; seats: readonly { name: string }[] },
  { fixedSeats }: GameDescription,
): string[] {
  const unheld = fixedSeats ? `not held by ${seats[0].name}` : 'vacant';
  return titles.map(({ name, holders }) => `${name}: ${holders.at(-1) ?? unheld}`);
}
