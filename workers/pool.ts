import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { LIMITS } from '../sim/base/limits.js';
import { parseWhole } from '../sim/base/numbers.js';
import type { Plan } from '../sim/plan/plan.js';
import { bundlesOf } from '../sim/plugins/bundles.js';
import type { Batch } from '../sim/results/columns.js';
import { type PlanSubmission, type Played, type Remote, unlessAborted } from './backend.js';
import { warnOnce } from './dice-warning.js';
import { LocalBackend } from './local-backend.js';
import type { SolveAllOptions } from './solve-all.js';
import { V8_FLAGS } from './v8-flags.js';

const WORKERS_VARIABLE = 'BALANCELAB_WORKERS';

function defaultWorkers(): number {
  const given = process.env[WORKERS_VARIABLE];
  return given ? parseWhole(WORKERS_VARIABLE, given, 1, LIMITS.workers) : availableParallelism();
}

interface PlayOptions {
  /** The games to play, `to` not included. Default: all of the plan's. */
  readonly from?: number;
  readonly to?: number;
  /** Ends the play early, without an error. */
  readonly signal?: AbortSignal | undefined;
}

interface PoolOptions {
  /** Default: the available cores. */
  readonly workers?: number | undefined;
  /** Guards every game of a designer's code, and not a sample. */
  readonly strict?: boolean | undefined;
  readonly v8Flags?: readonly string[];
  readonly remote?: Remote;
}

/** Plays any plan, on its own threads or on other machines. Use it for as many plans as you like, then close it. */
export class Pool {
  readonly remote: Remote | undefined;
  readonly ownThreads: number;
  private readonly strict: boolean;
  private started: LocalBackend | undefined;

  constructor({ workers = defaultWorkers(), strict = false, v8Flags = V8_FLAGS, remote }: PoolOptions = {}) {
    [this.ownThreads, this.strict, this.remote] = [workers, strict, remote];
    for (const flag of v8Flags) setFlagsFromString(flag);
    if (remote === undefined) this.started = new LocalBackend(workers);
  }

  /** How many threads play. On other machines they come and go, and are first counted when a play starts. */
  get workers(): number {
    return this.remote?.threads || this.ownThreads;
  }

  /** Plays a plan and yields its batches in game order. Several plays may go on at once. */
  async *play(plan: Plan, { from = 0, to = plan.games, signal }: PlayOptions = {}): AsyncGenerator<Batch> {
    const submission = from < to ? await this.submit(plan, { signal }) : undefined;
    if (submission === undefined) return;
    const inFlight: Promise<Played>[] = [];
    let next = from;
    const topUp = (): void => {
      while (next < to && inFlight.length < submission.maxInFlight) {
        const count = submission.nextCount(to - next);
        const played = submission.play(next, count);
        // Its turn to be awaited may never come.
        played.catch(() => {});
        inFlight.push(played);
        next += count;
      }
    };

    try {
      topUp();
      while (inFlight.length > 0) {
        const played = await unlessAborted(inFlight.shift() as Promise<Played>, signal);
        if (played === undefined) return;
        topUp();
        warnOnce(this, played.warning);
        yield played.batch;
      }
    } finally {
      submission.end();
    }
  }

  /** Readies a plan for a caller that picks the batches itself. It gives nothing if the signal comes first. */
  async submit(plan: Plan, options: SolveAllOptions, strict = this.strict): Promise<PlanSubmission | undefined> {
    const policies = await (await import('./solve-all.js')).solveAhead(plan, this, options);
    if (options.signal?.aborted) return undefined;
    if (this.remote !== undefined) return this.remote.submit(plan, strict, options.signal);
    return this.threads().submit(plan, policies, strict);
  }

  /**
   * Calls a named export of the worker file, always on this machine, on a task with any plan as JSON.
   * It gives nothing if the signal comes first.
   */
  call<Result>(name: string, task: { readonly plan?: string }, signal?: AbortSignal): Promise<Result | undefined> {
    const bundles = task.plan === undefined ? [] : bundlesOf(JSON.parse(task.plan));
    return unlessAborted(this.threads().call<Result>(name, task, bundles), signal);
  }

  /** Ends the workers at once, whatever they are playing. */
  async close(): Promise<void> {
    await Promise.all([this.started?.close(), this.remote?.close()]);
  }

  /** Runs some work, and then closes. */
  async closeAfter<T>(work: (pool: Pool) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      await this.close();
    }
  }

  private threads(): LocalBackend {
    this.started ??= new LocalBackend(this.ownThreads);
    return this.started;
  }
}

/** Runs some work with a pool of its own. */
export function withPool<T>(options: PoolOptions, work: (pool: Pool) => Promise<T>): Promise<T> {
  return new Pool(options).closeAfter(work);
}

/** A pool that only solves does without the V8 flags that suit long simulations: they double its warming up. */
export function withSolvingPool<T>(workers: number | undefined, work: (pool: Pool) => Promise<T>): Promise<T> {
  return withPool({ workers, v8Flags: [] }, work);
}
