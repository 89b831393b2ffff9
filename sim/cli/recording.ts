import type { Report } from '../analysis/report.js';
import type { RunOptions } from '../analysis/run.js';
import type { Plan } from '../plan/plan.js';
import { gamesToPlay } from '../plan/shard.js';
import { type CommonFlags, dataFolder } from './flags.js';
import { interruptibly } from './interrupt.js';
import { output, suggestion } from './output.js';
import { startProgress, warnAtOnce } from './progress.js';

/** Does work that fills a run, with a progress bar, warnings as they come, and Ctrl-C. */
export async function watched<T>(
  flags: CommonFlags,
  plan: Plan,
  work: (options: RunOptions) => Promise<T>,
): Promise<T> {
  const progress = await startProgress(gamesToPlay(plan), plan.description.noun);
  return interruptibly((signal) =>
    work({
      data: dataFolder(flags),
      signal,
      onProgress: progress.update,
      onWarning: warnAtOnce,
      suggest: (...words) => suggestion(flags, ...words),
    }),
  ).finally(progress.stop);
}

/** What `run`, `resume` and `merge` end with. */
export async function printSummary(flags: CommonFlags, report: Report): Promise<void> {
  if (flags.json) for (const warning of report.warnings) console.error(`warning: ${warning}`);
  await output(flags, report, async () => (await import('./print/report.js')).printReport(report, flags, 'summary'));
}
