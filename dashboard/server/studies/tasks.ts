import { titleOf } from '../../../sim/reports/format.js';
import { runStudy, type SeededRequest } from '../../../sim/studies/study.js';
import { withPool } from '../../../workers/pool.js';
import type { TaskContext } from '../tasks.js';
import { STUDY_KINDS } from './kinds.js';

export interface StudyOrder {
  readonly kind: string;
  readonly request: SeededRequest;
  readonly options: unknown;
}

export interface StudyTitle {
  readonly title: string;
  readonly noun: readonly [string, string];
}

/** Checks a study's input, so that a page hears of a mistake before any job starts. */
export async function checkStudy({ kind, request, options }: StudyOrder): Promise<StudyTitle> {
  const { description, mode } = (await (await STUDY_KINDS[kind].load()).prepare(request, options)).plan;
  return { title: `${titleOf(description.title, mode)}: ${kind}`, noun: description.noun };
}

/** Plays and stores a study, and gives its id. It gives nothing if it is stopped. */
export async function study(this: TaskContext, order: StudyOrder, data: string): Promise<string | undefined> {
  const kind = await STUDY_KINDS[order.kind].load();
  const session = { data, signal: this.signal, onProgress: this.progress };
  try {
    return (await withPool(undefined, (pool) => runStudy(kind, order.request, order.options, pool, session))).study;
  } catch (error) {
    if (!this.signal.aborted) throw error;
    return undefined;
  }
}
