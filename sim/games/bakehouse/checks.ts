import type { Frozen } from '../../api/contract.js';
import type { Rulebook } from './rulebook.js';
import type { Baker, Flourish, Show } from './show-state.js';
import { highest, type Skill } from './skills.js';
import { has } from './small-sets.js';

const FLOURISHES: readonly (readonly Flourish[])[] = [
  ['plain'],
  ['plain', 'signature'],
  ['plain', 'trick'],
  ['plain', 'signature', 'trick'],
];

export function canSign(rules: Rulebook, baker: Frozen<Baker>, skill: Skill): boolean {
  return skill === baker.signature && baker.bp >= rules.signatureCost && !baker.rattled;
}

/** The ways in which he may make a check on the skill that he has declared. */
export function flourishesFor(rules: Rulebook, baker: Baker): readonly Flourish[] {
  return FLOURISHES[+canSign(rules, baker, baker.skill) + 2 * +(baker.tricksLeft > 0)];
}

/** What he adds to the die, before any modifier for baking or fighting. */
export function skillBonus(rules: Rulebook, baker: Frozen<Baker>, skill: Skill, signature: boolean): number {
  return baker.skills[skill] * (signature ? rules.signatureMultiplier : 1) - baker.penalty;
}

/** Brings his `might` up to date, after a change to his skills, BP, penalty, signature move or stage. */
export function sizeUp(rules: Rulebook, { stage }: Show, baker: Baker): void {
  const { fightingSkills } = rules;
  const { skills, signature, quirk } = baker;
  baker.might = baker.topMight =
    skillBonus(rules, baker, highest(skills, rules.fightingSkillList), false) + quirk.fighting[stage];
  if (canSign(rules, baker, signature) && has(fightingSkills, signature))
    baker.topMight = Math.max(baker.might, skillBonus(rules, baker, signature, true) + quirk.fighting[stage]);
}

/** Makes the check that he has declared, and pays for its flourish. A trick's outcome is left to the caller. */
export function makeCheck(rules: Rulebook, show: Show, baker: Baker, face: number): void {
  const { skill, flourish, modifier } = baker;
  baker.check = face + skillBonus(rules, baker, skill, flourish === 'signature') + modifier;
  if (flourish === 'plain') return;
  if (flourish === 'signature') baker.bp -= rules.signatureCost;
  else {
    baker.tricksLeft--;
    baker.penalty += baker.quirk.trick.penalty;
  }
  sizeUp(rules, show, baker);
}
