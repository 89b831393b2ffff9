import { rulesSheet } from '../../sim/catalogue/rules.js';
import { rulesFile } from '../../sim/catalogue/rules-file.js';
import { resolveRequest } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import type { OpenPlugin } from '../../sim/plugins/open.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { compareRuns } from '../../sim/reports/compare-runs.js';
import { endingsOf, findGames, lengthsOf } from '../../sim/reports/games-sql.js';
import { guardedQuery, schemaOf } from '../../sim/reports/guarded-query.js';
import { withSettings } from '../../sim/runs/edit-rules.js';
import type { ExactOdds } from '../../sim/runs/exact-odds.js';
import { replayGame } from '../../sim/runs/replay.js';
import { type RunOptions, runPlan } from '../../sim/runs/run.js';
import { solveFault, solvePlan } from '../../sim/runs/solve.js';
import { listStudies } from '../../sim/studies/history.js';
import { requestOfPlan } from '../../sim/studies/specs.js';
import { withPool, withSolvingPool } from '../../workers/pool.js';
import { checkStudy, study } from './studies/tasks.js';

/** The `this` of a task. One that never looks at it is stopped by ending its process. */
export interface TaskContext {
  readonly signal: AbortSignal;
  progress(done: number, total?: number): void;
}

/** Plays and stores a plan, and gives the run's id. */
async function play(
  this: TaskContext,
  plan: Plan,
  run: Pick<RunOptions, 'data' | 'name' | 'request'>,
): Promise<string> {
  const options = { ...run, signal: this.signal, onProgress: this.progress };
  return (await withPool(undefined, (pool) => runPlan(plan, pool, options))).run;
}

/** Solves a plan, with the data folder's cache. It gives nothing if it is stopped. */
function solve(this: TaskContext, plan: Plan, data: string): Promise<ExactOdds | undefined> {
  const options = { data, signal: this.signal, onProgress: this.progress };
  return withSolvingPool(undefined, (pool) => solvePlan(plan, pool, options)).catch((error: unknown): undefined => {
    if (!this.signal.aborted) throw error;
  });
}

/** The work that is kept off the server's event loop. Arguments and results are plain data. */
export const TASKS = {
  balanceOf,
  lengthsOf,
  endingsOf,
  compareRuns,
  findGames,
  replayGame,
  rulesSheet,
  rulesFile,
  resolveRequest,
  withSettings,
  schemaOf,
  guardedQuery,
  play,
  solveFault,
  solve,
  listStudies,
  requestOfPlan,
  checkStudy,
  study,
};

export type Tasks = typeof TASKS;

export type Order =
  | {
      readonly task: keyof Tasks;
      readonly args: readonly unknown[];
      readonly megabytes: number | undefined;
      readonly plugins: readonly OpenPlugin[];
    }
  | 'stop';

export type Reply =
  | { readonly progress: number; readonly total: number | undefined }
  | { readonly result: unknown }
  | { readonly failure: string; readonly badInput: boolean };
