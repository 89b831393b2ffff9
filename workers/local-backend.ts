import { join } from 'node:path';
import { Piscina } from 'piscina';
import { messageOf, RunError } from '../sim/base/errors.js';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import type { Plan } from '../sim/plan/plan.js';
import { bundlesOf } from '../sim/plugins/bundles.js';
import type { Bundle } from '../sim/plugins/plugin.js';
import { type Stoppage, Watchdog } from '../sim/plugins/watchdog.js';
import type { Batch } from '../sim/results/columns.js';
import { layoutOf } from '../sim/results/tables.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import { Audit } from './audit.js';
import type { PlanSubmission, Played, Task, TaskReply, TaskStarted, ThreadData } from './backend.js';
import { BatchSizer, errorOf, MOST_CELLS, ThreadFailure } from './backend.js';
import type { Guarding } from './plan-player.js';
import { GameFailure } from './play-batch.js';

const [FIRST_BATCH, FASTEST_GROWTH] = [16, 16];
/** Long enough to outweigh the messages, and short enough for progress to be smooth. */
const AIM_MILLISECONDS = 100;

/** A thread was stopped, or died, in a bare game. Only playing it guarded can tell whose fault that was, if anyone's. */
class BareStoppage extends RunError {}

/** Threads that take tasks. Those with plugins are watched, and ended if they hang or eat memory. */
class ThreadPool {
  private readonly piscina: Piscina;
  private readonly awaitingHeartbeat = new Map<number, (heartbeat: Float64Array) => void>();
  private readonly watchdogs = new WeakMap<readonly Bundle[], Watchdog>();
  private readonly unanswered = new Set<(error: Error) => void>();
  private lastError: unknown = 'it ended at once';
  private tasks = 0;
  private closed = false;

  /** `sharing` is how many threads in all share the process's memory. */
  constructor(
    threads: number,
    private readonly sharing: number,
    workerData: ThreadData,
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
    this.piscina.on('workerDestroy', () => setImmediate(() => this.failIfNoThreads()));
    this.piscina.on('message', ({ task, heartbeat }: TaskStarted) => this.awaitingHeartbeat.get(task)?.(heartbeat));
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
    this.closed = true;
    return this.piscina.destroy();
  }

  /** Piscina replaces no thread that dies while starting, and would keep the tasks waiting for ever. */
  private failIfNoThreads(): void {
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
    let watched: { heartbeat: Float64Array; end(): void } | undefined;
    this.awaitingHeartbeat.set(task, (heartbeat) => {
      watched = { heartbeat, end: watchdog.watch(heartbeat, (stoppage) => stopper.abort(stoppage)) };
    });
    try {
      return await this.piscina.run({ ...work, supervision: { task, bundles } }, { name, signal: stopper.signal });
    } catch (error) {
      if (watched === undefined) throw error;
      const { game, reason, bare }: Stoppage = stopper.signal.reason ?? watchdog.explainDeath(watched.heartbeat, error);
      if (bare && !this.closed) throw new BareStoppage(reason);
      throw game === undefined ? new RunError(reason) : new GameFailure(game, reason);
    } finally {
      this.awaitingHeartbeat.delete(task);
      watched?.end();
    }
  }
}

/** Enough to keep a worker busy while an earlier batch is awaited; memory stays the same however long the run. */
const IN_FLIGHT_PER_WORKER = 3;

/** The threads of this machine. */
export class LocalBackend {
  private readonly players: ThreadPool;
  /** Started when a plan first has plugins. */
  private auditor: ThreadPool | undefined;
  private readonly audited = new Set<string>();

  constructor(readonly count: number) {
    this.players = new ThreadPool(count, count + 1, { audits: false });
  }

  submit(plan: Plan, policies: Policies | undefined, strict: boolean): PlanSubmission {
    const json = JSON.stringify(plan);
    const bundles = bundlesOf(plan);
    const audit = new Audit(bundles, this.audited);
    let guarding: Guarding = strict ? 'all' : 'sample';
    const play = (first: number, count: number): Promise<Played> =>
      this.playAudited({ plan: json, first, count, guarding, policies }, bundles, audit).catch((error: unknown) => {
        if (!(error instanceof BareStoppage)) throw error;
        // For good, in case its games are only long ones.
        guarding = 'all';
        return play(first, count);
      });
    const sizer = new BatchSizer(FIRST_BATCH, FASTEST_GROWTH);
    const limits = { threads: this.count, milliseconds: AIM_MILLISECONDS, games: MOST_CELLS / layoutOf(plan).length };
    return {
      maxInFlight: IN_FLIGHT_PER_WORKER * this.count,
      nextCount: (remaining) => sizer.next(remaining, limits),
      play: async (first, count) => {
        const played = await play(first, count);
        audit.observe(count, played.milliseconds);
        sizer.observe(count, played.milliseconds);
        return played;
      },
      end() {},
    };
  }

  call<Result>(name: string, task: object, bundles: readonly Bundle[]): Promise<Result> {
    return this.players.run<Result>(task, bundles, name);
  }

  async close(): Promise<void> {
    await Promise.all([this.players.close(), this.auditor?.close()]);
  }

  private async playAudited(task: Task, bundles: readonly Bundle[], audit: Audit): Promise<Played> {
    const playing = playOn(this.players, task, bundles);
    const count = audit.take(task.count);
    const again =
      count === 0 ? undefined : this.playAgain({ ...task, first: task.first + task.count - count, count }, bundles);
    // If both fail, the first playing is the one to report.
    again?.catch(() => {});
    const played = await playing;
    if (again !== undefined) await audit.compare(played.batch, again);
    return played;
  }

  private async playAgain(task: Task, bundles: readonly Bundle[]): Promise<Batch> {
    this.auditor ??= new ThreadPool(1, this.count + 1, { audits: true });
    const guarding = task.guarding === 'all' ? 'all' : 'none';
    return (await playOn(this.auditor, { ...task, guarding }, bundles)).batch;
  }
}

async function playOn(threads: ThreadPool, task: Task, bundles: readonly Bundle[]): Promise<Played> {
  const reply = await threads.run<TaskReply>(task, bundles).catch((error: unknown) => {
    if (error instanceof RunError) throw error;
    const last = task.first + task.count - 1;
    throw new ThreadFailure(`a worker failed in games ${task.first} to ${last}: ${messageOf(error)}`);
  });
  if ('failure' in reply) throw errorOf(reply.failure);
  return reply;
}
