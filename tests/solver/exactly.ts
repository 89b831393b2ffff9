import { planToSolve, solvePlan } from '../../sim/runs/solve.js';
import { Pool } from '../../workers/pool.js';
import { poolPerFile } from '../support/per-file.js';

const pool = poolPerFile(() => new Pool({ v8Flags: [] }));

/** Solves a request in the built workers, with no cache unless the options name a folder. */
export async function exactly(request, options = {}) {
  return solvePlan(await planToSolve(request), pool(), options);
}
