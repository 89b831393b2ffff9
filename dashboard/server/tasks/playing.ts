import { unlessStopped } from '../../../sim/base/errors.js';
import { rulesFile, rulesSheet } from '../../../sim/catalogue/rules.js';
import { resolveRequest } from '../../../sim/plan/make-plan.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { type Noun, titleOf } from '../../../sim/reports/format.js';
import { type RunOptions, runPlan } from '../../../sim/runs/run.js';
import { requestOfPlan, withSettings } from '../../../sim/runs/run-again.js';
import { studyNamed } from '../../../sim/studies/list.js';
import { runStudy, type SeededRequest } from '../../../sim/studies/study.js';
import { withPool } from '../../../workers/pool.js';

import { strict, type TaskContext } from './context.js';

/** Plays and stores a plan, and gives the run's id. */
async function play(this: TaskContext, plan: Plan, run: RunOptions): Promise<string> {
  const options = { ...run, signal: this.signal, onProgress: this.progress };
  return (await withPool({ strict }, (pool) => runPlan(plan, pool, options))).run;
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

export const PLAYING_TASKS = {
  rulesSheet,
  rulesFile,
  resolveRequest,
  withSettings,
  requestOfPlan,
  play,
  checkStudy,
  study,
};
