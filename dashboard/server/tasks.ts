import { balanceOf } from '../../sim/analysis/balance.js';
import { compareRuns } from '../../sim/analysis/compare-runs.js';
import { endingsOf } from '../../sim/analysis/endings.js';
import type { ExactOdds } from '../../sim/analysis/exact-odds.js';
import { findGames } from '../../sim/analysis/find-games.js';
import { guardedQuery, schemaOf } from '../../sim/analysis/guarded-query.js';
import { lengthsOf } from '../../sim/analysis/lengths.js';
import { replayGame } from '../../sim/analysis/replay.js';
import { withSettings } from '../../sim/analysis/rule-trial.js';
import { rulesFile } from '../../sim/analysis/rules-file.js';
import { rulesSheet } from '../../sim/analysis/rules-sheet.js';
import { runPlan } from '../../sim/analysis/run.js';
import { solvePlan } from '../../sim/analysis/solve.js';
import { solveFault } from '../../sim/analysis/solve-fault.js';
import { listStudies } from '../../sim/analysis/studies/history.js';
import { requestOfPlan } from '../../sim/analysis/studies/request-of-plan.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import type { OpenPlugin } from '../../sim/plan/plugins/open.js';
import { withPool } from '../../workers/pool.js';
import { withSolvingPool } from '../../workers/solving-pool.js';
import { checkStudy, study } from './studies/tasks.js';

/** The `this` of a task. One that never looks at it is stopped by ending its process. */
export interface TaskContext {
  readonly signal: AbortSignal;
  progress(done: number, total?: number): void;
}

/** Plays and stores a plan, and gives the run's id. */
async function play(this: TaskContext, plan: Plan, data: string, name: string | undefined): Promise<string> {
  const options = { data, name, signal: this.signal, onProgress: this.progress };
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
  makePlan,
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
