import type { Member } from '../../api/contract.js';
import type { Builds } from '../../api/definition.js';
import type { Rules } from './rules.js';
import { highest, SKILLS, type SkillName } from './skills.js';

export interface Competitor extends Member, Readonly<Record<SkillName, number>> {
  readonly quirk: string;
  readonly signature: SkillName;
}

/** By skill, as built. */
export function levelsOf({ strength, smarts, finesse, stamina, showmanship, passion }: Competitor): number[] {
  return [strength, smarts, finesse, stamina, showmanship, passion];
}

const SHORT_NAMES = ['Str', 'Sma', 'Fin', 'Sta', 'Sho', 'Pas'];

export const competitors: Builds<Rules> = {
  noun: 'baker',
  space: ({ skillTotal, skillFloor, skillCap, quirks }) => ({
    stats: SKILLS.map((key, skill) => ({ key, short: SHORT_NAMES[skill], min: skillFloor, max: skillCap })),
    budget: { points: skillTotal, spendAll: true, key: 'skillTotal' },
    traits: [
      { key: 'quirk', values: Object.keys(quirks), default: 'heel' },
      { key: 'signature', values: SKILLS, default: (stats) => SKILLS[highest(SKILLS.map((key) => stats[key]))] },
    ],
  }),
  roster: 'roster.yaml',
  names: 'names.yaml',
};
