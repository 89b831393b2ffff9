// Every command that plays asks here first. The learner's code is loaded only for a plan that needs it.
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf, effortsToLearn } from '../sim/plan/registry.js';
import { LEARNED } from '../strategies/generic.js';
import type { LearnedOptions } from './learned-plans.js';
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
