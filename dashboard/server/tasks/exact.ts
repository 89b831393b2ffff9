import { unlessStopped } from '../../../sim/base/errors.js';
import type { Plan } from '../../../sim/plan/plan.js';
import type { ExactOdds } from '../../../sim/runs/exact-odds.js';
import { solveFault, solvePlan } from '../../../sim/runs/solve.js';
import { withSolvingPool } from '../../../workers/pool.js';

import type { TaskContext } from './context.js';

/** Solves a plan, with the data folder's cache. */
function solve(this: TaskContext, plan: Plan, data: string): Promise<ExactOdds | undefined> {
  const options = { data, signal: this.signal, onProgress: this.progress };
  const solved = withSolvingPool(undefined, (pool) => solvePlan(plan, pool, options));
  return unlessStopped(this.signal, solved);
}

export const EXACT_TASKS = { solveFault, solve };
