import { unlessStopped } from '../../../sim/base/errors.js';
import { resumeRun } from '../../../sim/runs/resume.js';
import { listStudies } from '../../../sim/studies/study.js';
import { withPool } from '../../../workers/pool.js';
import { strict, type TaskContext } from './context.js';

/** Plays what a run lacks, with registered code only. It gives the run's games if that made it complete. */
async function resume(this: TaskContext, path: string, data: string): Promise<number | undefined> {
  const options = { data, signal: this.signal, onProgress: this.progress };
  const resuming = withPool({ strict }, (pool) => resumeRun(path, pool, options));
  const report = (await unlessStopped(this.signal, resuming))?.report;
  return report?.complete ? report.games : undefined;
}

export const STORED_TASKS = { listStudies, resume };
