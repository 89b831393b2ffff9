import type { Holder } from '../../../api/index.js';
import { type MatchResult, sideOf } from './ring.js';
import { NO_TITLE, type Season, type Series } from './state.js';

const nameOf = (season: Season, holder: Holder): string => sideOf(season, holder).name;
const titleOf = ({ titles }: Season, title: number): string => `${titles[title].name} title`;

function billing(season: Season, holder: Holder): string {
  return `${nameOf(season, holder)} (${season.stables[holder.seat].name})`;
}

function result(season: Season, entrants: readonly Holder[], { winner, finish }: MatchResult): string {
  const others = entrants.filter((entrant) => entrant !== winner).map((entrant) => billing(season, entrant));
  if (winner === undefined) return `a draw between ${others.join(others.length === 2 ? ' and ' : ', ')}: ${finish}.`;
  return `${billing(season, winner)} over ${others.join(', ')}: ${finish}.`;
}

export function startsWith(season: Season, title: number): string {
  const holder = season.holders[title];
  return `The ${titleOf(season, title)} starts ${holder ? `with ${billing(season, holder)}` : 'vacant'}.`;
}

export function round(season: Season): string {
  const rest = season.resting ? ` ${billing(season, season.resting)} rests after the cage.` : '';
  return `Round ${season.history.length}.${rest}`;
}

const meeting = (season: Season, entrants: readonly Holder[]): string =>
  entrants.map((entrant) => billing(season, entrant)).join(' v ');

export function card(season: Season, title: number, entrants: readonly Holder[]): string {
  const opening = `Round ${season.history.length}: ${meeting(season, entrants)}`;
  if (title === NO_TITLE) return `${opening}, with no title at stake`;
  return `${opening}, for the ${titleOf(season, title)}, held by ${nameOf(season, season.holders[title] as Holder)}`;
}

export const seriesCard = (season: Season, title: number, pair: readonly Holder[]): string =>
  `${meeting(season, pair)}, in the series for the vacant ${titleOf(season, title)}`;

/** Told before a title changes hands. */
export function bout(season: Season, title: number, entrants: readonly Holder[], outcome: MatchResult): string {
  if (title === NO_TITLE) return `Non-title, ${result(season, entrants, outcome)}`;
  const kept = outcome.winner === undefined || outcome.winner === season.holders[title];
  return `${titleOf(season, title)}, ${result(season, entrants, outcome)} ${kept ? 'Retained.' : 'New champion!'}`;
}

export function givesUp(season: Season, holder: Holder, kept: number, title: number): string {
  return `${billing(season, holder)} keeps the ${titleOf(season, kept)}, and gives up the ${titleOf(season, title)}.`;
}

export function seriesOpens(season: Season, { title, queue }: Series): string {
  if (queue.length === 0) return `Nobody can enter for the vacant ${titleOf(season, title)}, so it waits a round.`;
  return `Entered for the vacant ${titleOf(season, title)}: ${queue.map((entrant) => billing(season, entrant)).join(', ')}.`;
}

export function seriesBout(season: Season, entrants: readonly Holder[], outcome: MatchResult): string {
  return `Series, ${result(season, entrants, outcome)}${outcome.winner ? '' : ' They fight again.'}`;
}

export function seriesWon(season: Season, title: number, winner: Holder): string {
  return `The vacant ${titleOf(season, title)} goes to ${billing(season, winner)}.`;
}
