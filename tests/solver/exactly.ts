import { afterAll } from 'vitest';
import { planToSolve, solvePlan } from '../../sim/runs/solve.js';
import { Pool } from '../../workers/pool.js';

let pool: Pool | undefined;
afterAll(() => pool?.close());

/** Solves a request in the built workers, with no cache unless the options name a folder. */
export async function exactly(request, options = {}) {
  pool ??= new Pool(undefined, []);
  return solvePlan(await planToSolve(request), pool, options);
}
