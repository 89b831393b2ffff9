import { InputError } from '../sim/base/errors.js';
import type { ExactOdds } from '../sim/runs/exact-odds.js';
import { planToSolve, solve as solveInWorkers, solvePlan } from '../sim/runs/solve.js';
import { requestFrom, type SimulateOptions, type SolveOptions } from './options.js';
import { here } from './players.js';

export async function solve(options: SolveOptions): Promise<ExactOdds> {
  const request = requestFrom('solve', options);
  if ((options as SimulateOptions).precision !== undefined) {
    throw new InputError('solve: precision does not apply, as the odds are exact');
  }
  if (typeof options.game === 'object') return solvePlan(await planToSolve(request), here());
  return solveInWorkers(request, { workers: options.workers });
}
