import { join } from 'node:path';
import { Piscina } from 'piscina';
import { messageOf, RunError } from '../sim/engine/errors.js';
import type { Bundle } from '../sim/plan/plugins/plugin.js';
import { type Stoppage, Watchdog } from '../sim/plan/plugins/watchdog.js';
import { PACKAGE_ROOT } from '../sim/plan/product.js';
import { ThreadFailure } from './failures.js';
import type { Announcement, CrewData } from './messages.js';
import { GameFailure } from './play-batch.js';

/** Threads that take tasks. Those with plugins are watched, and ended if they hang or eat memory. */
export class Crew {
  private readonly piscina: Piscina;
  private readonly awaitingPulse = new Map<number, (pulse: Float64Array) => void>();
  private readonly watchdogs = new WeakMap<readonly Bundle[], Watchdog>();
  private readonly unanswered = new Set<(error: Error) => void>();
  private lastError: unknown = 'it ended at once';
  private tasks = 0;

  /** `sharing` is how many threads in all share the process's memory. */
  constructor(
    threads: number,
    private readonly sharing: number,
    workerData: CrewData,
  ) {
    this.piscina = new Piscina({
      // Always the built file: workers run several times slower under a TypeScript loader.
      filename: join(PACKAGE_ROOT, 'dist', 'worker.cjs'),
      minThreads: threads,
      maxThreads: threads,
      recordTiming: false,
      // V8 would otherwise keep doubling this through a long run.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
      workerData,
      execArgv: [],
    });
    // A worker that dies also fails its task, which is where the failure is reported.
    this.piscina.on('error', (error) => {
      this.lastError = error;
    });
    this.piscina.on('workerDestroy', () => setImmediate(() => this.failIfDeserted()));
    this.piscina.on('message', ({ task, pulse }: Announcement) => this.awaitingPulse.get(task)?.(pulse));
  }

  /** `name` is the export of the worker's file that does the task. */
  run<Reply>(work: object, bundles: readonly Bundle[], name = 'default'): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const reply = bundles.length === 0 ? this.piscina.run(work, { name }) : this.supervise(work, bundles, name);
      this.unanswered.add(reject);
      reply.then(resolve, reject).finally(() => this.unanswered.delete(reject));
    });
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }

  /** Piscina replaces no thread that dies while starting, and would keep the tasks waiting for ever. */
  private failIfDeserted(): void {
    if (this.piscina.threads.length > 0) return;
    const failure = new ThreadFailure(`no worker thread could start: ${messageOf(this.lastError)}`);
    for (const reject of this.unanswered) reject(failure);
    this.unanswered.clear();
  }

  private async supervise<Reply>(work: object, bundles: readonly Bundle[], name: string): Promise<Reply> {
    // One for all of a play's tasks, so that memory is measured from where it stood before the first.
    const watchdog = this.watchdogs.get(bundles) ?? new Watchdog(bundles, this.sharing);
    this.watchdogs.set(bundles, watchdog);
    const task = this.tasks++;
    const stopper = new AbortController();
    let watched: { pulse: Float64Array; end(): void } | undefined;
    this.awaitingPulse.set(task, (pulse) => {
      watched = { pulse, end: watchdog.watch(pulse, (stoppage) => stopper.abort(stoppage)) };
    });
    try {
      return await this.piscina.run({ ...work, supervision: { task, bundles } }, { name, signal: stopper.signal });
    } catch (error) {
      if (watched === undefined) throw error;
      const { game, reason }: Stoppage = stopper.signal.reason ?? watchdog.inquest(watched.pulse, error);
      throw game === undefined ? new RunError(reason) : new GameFailure(game, reason);
    } finally {
      this.awaitingPulse.delete(task);
      watched?.end();
    }
  }
}
