import type { Pool } from '../../workers/pool.js';
import { ROOMY_HEAP } from '../../workers/v8-flags.js';
import { InputError } from '../base/errors.js';
import { sayAtOnce } from '../base/stderr.js';
import type { Plan } from '../plan/plan.js';
import { gamesToPlay } from '../plan/shard.js';
import type { Report } from '../reports/report.js';
import type { RunOptions } from '../runs/run.js';
import { EXIT } from './failure.js';
import { type CommonFlags, dataFolder, type PlayerFlags } from './flags.js';
import { output, suggestion } from './output.js';
import { startProgress, warnAtOnce } from './progress.js';

/** Runs a command's work with the pool that its flags ask for. */
export async function withPlayers<T>(
  { workers, queue, strict }: PlayerFlags,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  const { withPool } = await import('../../workers/pool.js');
  if (queue === undefined) return withPool({ workers, strict }, work);
  if (workers !== undefined) {
    throw new InputError('--workers cannot be used with --queue, which plays no games here; give it to "sim worker"');
  }
  const address = (await import('../../workers/queue/address.js')).parseAddress(queue);
  const { Submitter } = await import('../../workers/queue/submitter.js');
  return withPool({ strict, remote: new Submitter(address, sayAtOnce) }, work);
}

/** Runs work that winds down on Ctrl-C, and sets the exit status if it had to. A second Ctrl-C ends the process. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (): void => {
    process.exitCode = EXIT.interrupted;
    controller.abort();
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    return await work(controller.signal);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

/** Does work that fills a run, with a progress bar, warnings as they come, and Ctrl-C. */
export async function watched<T>(
  flags: CommonFlags,
  plan: Plan,
  work: (options: RunOptions) => Promise<T>,
): Promise<T> {
  (await import('node:v8')).setFlagsFromString(ROOMY_HEAP);
  const progress = await startProgress(gamesToPlay(plan), plan.description.noun);
  return interruptibly((signal) =>
    work({
      data: dataFolder(flags),
      signal,
      onProgress: progress.update,
      onLearning: progress.learning,
      onWarning: warnAtOnce,
      suggest: (...words) => suggestion(flags, ...words),
    }),
  ).finally(progress.stop);
}

/** The report, with the commands that its warnings call for. It is not copied, which would work out its findings. */
export async function withCommands(report: Report): Promise<Report> {
  const { withCommand } = await import('../reports/extent.js');
  return Object.assign(report, { warnings: report.warnings.map((warning) => withCommand(warning, report.path)) });
}

/** What `run`, `resume` and `merge` end with. */
export async function printSummary(flags: CommonFlags, made: Report): Promise<void> {
  const report = await withCommands(made);
  if (flags.json) for (const warning of report.warnings) console.error(`warning: ${warning}`);
  // Only the JSON says what needs attention, so a plain run does not load that.
  const result = flags.json ? (await import('../reports/attention/attention.js')).withAttention(report) : report;
  await output(flags, result, async () => (await import('./print/report.js')).printRunSummary(report, flags));
}
