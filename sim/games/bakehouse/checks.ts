// Checks and what comes of them: baking, dramatic effects, and damage.
import type { Frozen } from '../../api/index.js';
import * as tell from './commentary.js';
import type { Rulebook } from './rules.js';
import { ask, type Baker, type Flourish, type Kitchen, type Show } from './show-state.js';
import { EVERY_SKILL, has, highest, listOf, type Skill, STAMINA } from './skills.js';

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

export function pointsForSuccess(rules: Rulebook, check: number, complexity: number): number {
  return rules.successPoints + check + rules.complexityBonus * complexity;
}

export function bake(rules: Rulebook, show: Show, table: Kitchen, baker: Baker): void {
  baker.skill = ask(show, table, baker, 'bakingSkill', listOf(baker.unusedSkills), 'bake');
  baker.flourish = ask(show, table, baker, 'bakingFlourish', flourishesFor(rules, baker), 'flourish');
  baker.modifier = baker.baking[show.stage];
  const complexity = ask(show, table, baker, 'complexity', rules.complexities, 'set complexity');
  baker.unusedSkills &= ~(1 << baker.skill);
  baker.due = false;

  const trick = baker.flourish === 'trick';
  makeCheck(rules, show, baker, trick ? rules.dieSides : table.roll(rules.dieSides));
  const opposition = table.sum(complexity, rules.dieSides);
  if (trick && complexity > 0) baker.check = opposition + baker.quirk.trick.margin;

  const success = complexity === 0 || baker.check > opposition;
  const points = success ? pointsForSuccess(rules, baker.check, complexity) : 0;
  show.teams[baker.seat].stagePoints[show.stage] += points;
  table.say?.(tell.bake(baker, complexity, opposition, success ? points : undefined));
  if (complexity > 0) bakingDrama(rules, show, table, baker, baker.check - opposition);
}

/** The bands of a bad margin that do more than cost points. */
const STUMBLE = -2;
export const BLUNDER = -3;
const DISASTER = -4;

/** The band of a margin, from 1 to 4 with the margin's sign, or 0 if it is too small to be a dramatic effect. */
export function bandOf({ dramaMargins }: Rulebook, margin: number): number {
  const size = Math.abs(margin);
  const band =
    +(size >= dramaMargins[0]) + +(size >= dramaMargins[1]) + +(size >= dramaMargins[2]) + +(size >= dramaMargins[3]);
  return margin < 0 ? 0 - band : band;
}

export function pointsFor({ dramaPoints }: Rulebook, band: number): number {
  if (band === 0) return 0;
  return band > 0 ? dramaPoints[band - 1] : 0 - dramaPoints[-band - 1];
}

function bakingDrama(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, margin: number): void {
  const band = bandOf(rules, margin);
  if (band === 0) return;
  const { stagePoints } = show.teams[baker.seat];
  if (band <= BLUNDER) {
    const made = stagePoints[show.stage];
    stagePoints[show.stage] = Math.min(0, made);
    table.say?.(tell.ruin(band === DISASTER, made));
  }
  applyEffect(rules, show, table, baker, margin, band, rules.bakingExcites);
  if (band === DISASTER) hurt(rules, show, table, baker, rules.mishapDamage);
}

export function fightDrama(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  holder: Baker,
  margin: number,
  winner?: Baker,
): void {
  const band = bandOf(rules, margin);
  if (band === 0) return;
  applyEffect(rules, show, table, holder, margin, band, true);
  if (band === STUMBLE) hurt(rules, show, table, holder, rules.mishapDamage, winner);
  else if (band === DISASTER) injure(rules, show, table, holder, winner);
  else if (band === BLUNDER) {
    holder.rattled = true;
    sizeUp(rules, show, holder);
    table.say?.(tell.rattled(holder));
  }
}

function applyEffect(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  baker: Baker,
  margin: number,
  band: number,
  excites: boolean,
): void {
  const points = pointsFor(rules, band);
  show.teams[baker.seat].stagePoints[show.stage] += points;
  if (excites) {
    const change = (rules.audienceByMargin ? Math.abs(margin) : rules.audienceStep) + baker.fans;
    show.audience += margin > 0 ? change : 0 - change;
  }
  table.say?.(tell.drama(show, baker, margin, points, excites));
}

/** `winner` is whoever won the exchange that did the damage, if anyone did. */
export function hurt(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, blow: number, winner?: Baker): void {
  if (blow === 0) return;
  const alreadyDown = baker.hp === 0;
  baker.hp = Math.max(0, baker.hp - blow);
  table.say?.(tell.damage(baker, blow));
  if (alreadyDown) injure(rules, show, table, baker, winner);
  if (baker.hp === 0) hangOn(rules, show, table, baker, blow);
}

function injure(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, winner?: Baker): void {
  show.victim = baker.id;
  const skill =
    winner === undefined ? highest(baker.skills) : ask(show, table, winner, 'injury', EVERY_SKILL, 'injure');
  baker.skills[skill] -= rules.injury;
  baker.injuries.push(skill);
  sizeUp(rules, show, baker);
  table.say?.(tell.injury(baker, skill));
}

function hangOn(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, blow: number): void {
  const modifier = show.fight === undefined ? 0 : baker.quirk.fighting[show.stage];
  const check = table.roll(rules.dieSides) + skillBonus(rules, baker, STAMINA, false) + modifier;
  if (check <= blow) {
    baker.conscious = false;
    baker.due = false;
    baker.fellAt = show.rounds;
    show.knockOuts++;
  }
  table.say?.(tell.staminaCheck(baker, check, blow));
}

/** The round is wasted if a team-mate has got there first, or if he has since spent his BP in a fight. */
export function revive(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, mate: Baker): void {
  baker.due = false;
  if (mate.conscious || baker.bp < rules.reviveCost) return;
  baker.bp -= rules.reviveCost;
  sizeUp(rules, show, baker);
  wake(mate, table.roll(rules.dieSides) + skillBonus(rules, baker, highest(baker.skills), false));
  table.say?.(tell.revival(baker, mate));
}

export function comeRound(rules: Rulebook, table: Kitchen, baker: Baker): void {
  wake(baker, rules.wakeHp);
  table.say?.(tell.waking(baker));
}

function wake(baker: Baker, hp: number): void {
  baker.conscious = true;
  baker.hp = Math.max(0, Math.min(hp, baker.maxHp));
}
