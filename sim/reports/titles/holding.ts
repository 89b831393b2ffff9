// Picks out the campaigns behind a figure of the title odds: as a `having` of a selection, and in words.
import { InputError, orNothing } from '../../base/errors.js';
import type { TitlesDescription } from '../../plan/description.js';
import type { Plan } from '../../plan/plan.js';
import { claimantsOf } from '../../results/titles.js';
import { namesIn } from '../shown-names.js';
import { afterRound, type Who } from './wording.js';

export interface Holding {
  /** Its place among the game's titles. */
  readonly title: number;
  /** After this round. Round 0 is the start. */
  readonly round: number;
  readonly who: Who;
}

/** `title:0:12=side:3`. No measure has a colon in its name. */
export const holdingText = ({ title, round, who }: Holding): string => `title:${title}:${round}=${who.join(':')}`;

export const isHolding = (text: string): boolean => text.startsWith('title:');

export function readHolding(plan: Plan, text: string): Holding {
  const { titles } = plan.description;
  if (titles === undefined) throw new InputError('this run has no titles');
  const [, title, round, kind = '', rest = ''] = /^title:(\d+):(\d+)=(\w+)(?::(.*))?$/s.exec(text) ?? [];
  const who = readWho(plan, kind, rest);
  if (who === undefined || !(+title < titles.names.length && +round <= titles.rounds)) {
    throw new InputError(`"${text}" is not a title, a ${titles.roundNoun[0]} and a holder of this run`);
  }
  return { title: +title, round: +round, who };
}

function readWho({ entrants }: Plan, kind: string, rest: string): Who | undefined {
  const sides = entrants.map(claimantsOf);
  const places = /^\d+(:\d+)?$/.test(rest) ? rest.split(':').map(Number) : [];
  const [entrant, slot] = places;
  if (kind === 'side' && places.length === 1 && entrant < sides.length) return [kind, entrant];
  if (kind === 'holder' && sides[entrant]?.[slot] !== undefined) return [kind, entrant, slot];
  if (kind === 'build' && sides.flat().some(({ build }) => build === rest)) return [kind, rest];
  return (kind === 'nobody' || kind === 'lastHolder' || kind === 'lastSide') && rest === '' ? [kind] : undefined;
}

/** `Red Stable holds “World” at the end`. */
function holdingInWords(plan: Plan, { title, round, who }: Holding): string {
  const titles = plan.description.titles as TitlesDescription;
  const holds = `holds “${titles.names[title]}” ${round === titles.rounds ? 'at the end' : afterRound(titles, round)}`;
  switch (who[0]) {
    case 'side':
      return `${namesIn(plan)[who[1]]} ${holds}`;
    case 'holder':
      return `${claimantsOf(plan.entrants[who[1]])[who[2]].name} (${namesIn(plan)[who[1]]}) ${holds}`;
    case 'build':
      return `the build ${who[1]} ${holds}`;
    case 'nobody':
      return `nobody ${holds}`;
    default:
      if (round === titles.rounds) return `somebody ${holds}`;
      return `${who[0] === 'lastSide' ? 'the side that' : 'whoever'} ${holds} has it at the end`;
  }
}

/** Any `having` of a selection, for a page to show. One that makes no sense is shown as it is. */
export function havingInWords(plan: Plan, text: string): string {
  const holding = isHolding(text) ? orNothing(() => readHolding(plan, text)) : undefined;
  return holding === undefined ? text.replace('=', ' ') : holdingInWords(plan, holding);
}
