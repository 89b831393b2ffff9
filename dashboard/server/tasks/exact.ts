import { unlessStopped } from '../../../sim/base/errors.js';
import type { Plan } from '../../../sim/plan/plan.js';
import type { ExactOdds } from '../../../sim/runs/exact-odds.js';
import { knownOdds, playedPerfectly } from '../../../sim/runs/known-odds.js';
import { solveFault, solvePlan } from '../../../sim/runs/solve.js';
import { withSolvingPool } from '../../../workers/pool.js';

import type { TaskContext } from './context.js';

/** Solves a plan, with the data folder's cache. */
async function solve(this: TaskContext, given: Plan, data: string, perfectly: boolean): Promise<ExactOdds | undefined> {
  const plan = perfectly ? await playedPerfectly(given) : given;
  const options = { data, signal: this.signal, onProgress: this.progress };
  const solved = withSolvingPool(undefined, (pool) => solvePlan(plan, pool, options));
  return unlessStopped(this.signal, solved);
}

export const EXACT_TASKS = { solveFault, knownOdds, solve };
