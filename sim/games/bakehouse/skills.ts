import type { SmallSet } from './small-sets.js';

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
