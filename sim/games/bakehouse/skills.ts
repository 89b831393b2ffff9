// The six skills, and the small sets in which they and the bakers are kept.
import { range } from '../../api/index.js';

/** A set of numbers from 0 to 5, as bits: there are six skills, and at most six bakers in a show. */
export type SmallSet = number;

const LISTS = range(2 ** 6).map((set) => range(6).filter((item) => set & (1 << item)));

/** In rising order. The lists are made once, so options cost nothing to offer. */
export function listOf(set: SmallSet): readonly number[] {
  return LISTS[set];
}

export function has(set: SmallSet, item: number): boolean {
  return (set & (1 << item)) !== 0;
}

/** The items at those places. A set of them all gives the list itself. */
export function itemsAt<Item>(items: readonly Item[], set: SmallSet): readonly Item[] {
  const places = LISTS[set];
  if (places.length === items.length) return items;
  if (places.length === 2) return [items[places[0]], items[places[1]]];
  const chosen: Item[] = [];
  for (let index = 0; index < places.length; index++) chosen.push(items[places[index]]);
  return chosen;
}

export const SKILLS = ['strength', 'smarts', 'finesse', 'stamina', 'showmanship', 'passion'] as const;
export type SkillName = (typeof SKILLS)[number];

/** A place in `SKILLS`. */
export type Skill = number;

export const STAMINA: Skill = SKILLS.indexOf('stamina');
export const EVERY_SKILL: readonly Skill[] = SKILLS.map((_, skill) => skill);

export function setOf(names: readonly SkillName[]): SmallSet {
  return names.reduce((set, name) => set | (1 << SKILLS.indexOf(name)), 0);
}

/** Ties go to the skill listed first. */
export function highest(levels: readonly number[], among: readonly Skill[] = EVERY_SKILL): Skill {
  let best = among[0];
  for (let place = 1; place < among.length; place++) if (levels[among[place]] > levels[best]) best = among[place];
  return best;
}
