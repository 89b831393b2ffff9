// Every command that plays asks here first. The learner's code is loaded only for a plan that needs it.
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf, effortsToLearn, findMode, findStrategy } from '../sim/plan/registry.js';
import { LEARNED, learnedName } from '../strategies/generic.js';
import type { AdaptedPlayers, LearnedOptions } from './learned-plans.js';
import type { LearningPool } from './learning.js';

export async function needsNetworks(plan: Plan): Promise<boolean> {
  if (!plan.entrants.some(({ strategy }) => strategy.includes(LEARNED))) return false;
  return effortsToLearn(await definitionOf(plan), plan).length > 0;
}

/** See `withNetworks`. A plan that needs none is given back as it is. */
export async function learnAhead(plan: Plan, pool: LearningPool, options: LearnedOptions, from?: Plan): Promise<Plan> {
  if (!(await needsNetworks(plan))) return plan;
  return (await import('./learned-plans.js')).withNetworks(plan, pool, options, from);
}

/** Whether one `learned` plays the whole field, and so could learn to do without an option. A file stays as it is. */
export async function canAdapt(plan: Plan): Promise<boolean> {
  const [strategy, ...others] = new Set(plan.entrants.filter(({ against }) => !against).map((each) => each.strategy));
  const { effort } = findStrategy(findMode(await definitionOf(plan), plan.mode), strategy).parameters;
  const isLearned = strategy.split(':')[0] === LEARNED && others.length === 0;
  return isLearned && plan.learned?.[learnedName(effort)]?.[0].mode === plan.mode;
}

/** See `playersUnderBans`. With no bans, nothing is loaded. */
export async function adaptedToBans(
  plan: Plan,
  bans: readonly (readonly string[])[],
  pool: LearningPool,
  options: LearnedOptions,
): Promise<AdaptedPlayers> {
  if (bans.length === 0) return { learned: plan.learned, players: [] };
  return (await import('./learned-plans.js')).playersUnderBans(plan, bans, pool, options);
}
