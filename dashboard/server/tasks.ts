import { unlessStopped } from '../../sim/base/errors.js';
import { rulesFile, rulesSheet } from '../../sim/catalogue/rules.js';
import { resolveRequest } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import type { OpenPlugin } from '../../sim/plugins/open.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { compareRuns } from '../../sim/reports/compare-runs.js';
import { type Noun, titleOf } from '../../sim/reports/format.js';
import { endingsOf, findGames, lengthsOf } from '../../sim/reports/games-sql.js';
import { guardedQuery, schemaOf } from '../../sim/reports/guarded-query.js';
import type { ExactOdds } from '../../sim/runs/exact-odds.js';
import { replayGame } from '../../sim/runs/replay.js';
import { type RunOptions, runPlan } from '../../sim/runs/run.js';
import { requestOfPlan, withSettings } from '../../sim/runs/run-again.js';
import { solveFault, solvePlan } from '../../sim/runs/solve.js';
import { studyNamed } from '../../sim/studies/list.js';
import { listStudies, runStudy, type SeededRequest } from '../../sim/studies/study.js';
import { withPool, withSolvingPool } from '../../workers/pool.js';
import { STRICT_VARIABLE } from './limits.js';

const strict = STRICT_VARIABLE in process.env;

/** The `this` of a task. One that never looks at it is stopped by ending its process. */
export interface TaskContext {
  readonly signal: AbortSignal;
  progress(done: number, total?: number): void;
}

/** Plays and stores a plan, and gives the run's id. */
async function play(this: TaskContext, plan: Plan, run: RunOptions): Promise<string> {
  const options = { ...run, signal: this.signal, onProgress: this.progress };
  return (await withPool({ strict }, (pool) => runPlan(plan, pool, options))).run;
}

/** Solves a plan, with the data folder's cache. */
function solve(this: TaskContext, plan: Plan, data: string): Promise<ExactOdds | undefined> {
  const options = { data, signal: this.signal, onProgress: this.progress };
  const solved = withSolvingPool(undefined, (pool) => solvePlan(plan, pool, options));
  return unlessStopped(this.signal, solved);
}

export interface StudyOrder {
  /** The name of a listed study. */
  readonly kind: string;
  readonly request: SeededRequest;
  readonly options: object;
}

export interface StudyTitle {
  readonly title: string;
  readonly noun: Noun;
}

/** Checks a study's input, so that a page hears of a mistake before any job starts. */
async function checkStudy({ kind, request, options }: StudyOrder): Promise<StudyTitle> {
  const { description, mode } = (await (await studyNamed(kind).load()).prepare(request, options)).plan;
  return { title: `${titleOf(description.title, mode)}: ${kind}`, noun: description.noun };
}

/** Plays and stores a study, and gives its id. */
async function study(this: TaskContext, order: StudyOrder, data: string): Promise<string | undefined> {
  const session = { data, signal: this.signal, onProgress: this.progress };
  const stored = withPool({ strict }, (pool) =>
    runStudy(studyNamed(order.kind), order.request, order.options, pool, session),
  );
  return (await unlessStopped(this.signal, stored))?.study;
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
