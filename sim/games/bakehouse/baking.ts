import { flourishesFor, makeCheck } from './checks.js';
import * as tell from './commentary.js';
import { bakingDrama } from './drama.js';
import type { Rulebook } from './rulebook.js';
import { ask, type Baker, type Kitchen, type Show } from './show-state.js';
import { listOf } from './small-sets.js';

export function pointsForSuccess(rules: Rulebook, check: number, complexity: number): number {
  return rules.successPoints + check + rules.complexityBonus * complexity;
}

export function bake(rules: Rulebook, show: Show, table: Kitchen, baker: Baker): void {
  baker.skill = ask(show, table, baker, 'bakingSkill', listOf(baker.unusedSkills));
  baker.flourish = ask(show, table, baker, 'bakingFlourish', flourishesFor(rules, baker));
  baker.modifier = baker.baking[show.stage];
  const complexity = ask(show, table, baker, 'complexity', rules.complexities);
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
