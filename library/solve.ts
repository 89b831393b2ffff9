import { InputError } from '../sim/base/errors.js';
import type { ExactOdds } from '../sim/runs/exact-odds.js';
import { planToSolve, solve as solveInWorkers, solvePlan } from '../sim/runs/solve.js';
import type { Pool } from '../workers/pool.js';
import { type SolveTask, solveTask } from '../workers/solve-task.js';
import { requestFrom, type SimulateOptions, type SolveOptions } from './options.js';

/** Stands in for a pool, since functions cannot be sent to another thread. */
const HERE = { workers: 1, call: (_name: string, task: SolveTask) => solveTask(task) } as Pool;

export async function solve(options: SolveOptions): Promise<ExactOdds> {
  const request = requestFrom('solve', options);
  if ((options as SimulateOptions).precision !== undefined) {
    throw new InputError('solve: precision does not apply, as the odds are exact');
  }
  if (typeof options.game === 'object') return solvePlan(await planToSolve(request), HERE);
  return solveInWorkers(request, { workers: options.workers });
}
