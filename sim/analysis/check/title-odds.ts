import { InputError } from '../../engine/errors.js';
import type { Plan } from '../../plan/plan.js';
import { unknown } from '../../plan/suggest.js';
import type { Tally } from '../tally.js';
import type { TitleFigures } from '../titles/title-tally.js';
import type { Quantity } from './quantities.js';

/** All of a tally's title figures are worked out together, so once a look is enough. */
const latest = new WeakMap<Tally, { readonly games: number; readonly titles: readonly TitleFigures[] }>();

function titlesOf(tally: Tally): readonly TitleFigures[] {
  const known = latest.get(tally);
  if (known?.games === tally.games) return known.titles;
  const titles = tally.titles?.figures().titles ?? [];
  latest.set(tally, { games: tally.games, titles });
  return titles;
}

export function titleNames({ description, mode }: Plan, where: string): readonly string[] {
  if (description.titles === undefined)
    throw new InputError(`${where}: ${mode} is not a campaign, so it has no titles`);
  return description.titles.names;
}

/** The chance that an entrant, or any member of it, ends a campaign with the title. */
export function titleOdds(plan: Plan, place: number, title: string, where: string): Quantity {
  const names = titleNames(plan, where);
  if (!names.includes(title)) throw new InputError(`${where}: ${unknown('title', title, names)}`);
  return {
    name: `odds of ${title} for ${plan.entrants[place].label}`,
    unit: 'rate',
    entrant: plan.entrants[place],
    read(tally) {
      const { of, rate } = titlesOf(tally)[names.indexOf(title)].sides[place];
      return { count: of, mean: rate ?? 0 };
    },
  };
}
