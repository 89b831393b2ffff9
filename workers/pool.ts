import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { InputError, messageOf, RunError } from '../sim/engine/errors.js';
import { type Batch, layoutOf } from '../sim/plan/columns.js';
import type { Plan } from '../sim/plan/plan.js';
import { bundlesOf } from '../sim/plan/plugins/admitted.js';
import type { Bundle } from '../sim/plan/plugins/plugin.js';
import { Audit } from './audit.js';
import { BatchSizer } from './batch-sizer.js';
import { Crew } from './crew.js';
import type { Reply, Task } from './messages.js';
import { GameFailure } from './play-batch.js';

/** Enough to keep a worker busy while an earlier batch is awaited; memory stays the same however long the run. */
const IN_FLIGHT_PER_WORKER = 3;

const V8_FLAGS = [
  // These let V8 inline a whole step, with its dice and decisions, into one function.
  '--max-inlined-bytecode-size=2000',
  '--max-inlined-bytecode-size-cumulative=5000',
  // With every core busy, a worker does better to wait for the compiler than to compete with it in slow code.
  '--no-concurrent-recompilation',
];

export interface PlayOptions {
  /** The games to play, `to` not included. Default: all of the plan's. */
  readonly from?: number;
  readonly to?: number;
  /** Ends the play early, without an error. */
  readonly signal?: AbortSignal | undefined;
}

/** Worker threads that play any plan. Make one, use it for as many plans as you like, then close it. */
export class Pool {
  private readonly players: Crew;
  /** Started when a plan first has plugins. */
  private auditor: Crew | undefined;

  constructor(
    readonly workers: number = availableParallelism(),
    v8Flags: readonly string[] = V8_FLAGS,
  ) {
    for (const flag of v8Flags) setFlagsFromString(flag);
    this.players = new Crew(workers, workers + 1, { audits: false });
  }

  /** Plays a plan and yields its batches in game order. */
  async *play(plan: Plan, { from = 0, to = plan.games, signal }: PlayOptions = {}): AsyncGenerator<Batch> {
    const policies = await (await import('./solve-ahead.js')).solveAhead(plan, this, { signal });
    if (signal?.aborted) return;
    const json = JSON.stringify(plan);
    const bundles = bundlesOf(plan);
    const audit = new Audit(bundles);
    const sizer = new BatchSizer(layoutOf(plan).length, this.workers);
    const inFlight: Promise<Batch>[] = [];
    let next = from;
    const topUp = (): void => {
      while (next < to && inFlight.length < IN_FLIGHT_PER_WORKER * this.workers) {
        const count = sizer.next(to - next);
        const batch = this.playAudited({ plan: json, first: next, count, policies }, bundles, audit, sizer);
        // Its turn to be awaited may never come.
        batch.catch(() => {});
        inFlight.push(batch);
        next += count;
      }
    };

    topUp();
    while (inFlight.length > 0) {
      const batch = await unlessAborted(inFlight.shift() as Promise<Batch>, signal);
      if (batch === undefined) return;
      topUp();
      yield batch;
    }
  }

  /** Calls a named export of the worker file on a task with a plan, as JSON. It gives nothing if the signal comes first. */
  call<Result>(name: string, task: { readonly plan: string }, signal?: AbortSignal): Promise<Result | undefined> {
    return unlessAborted(this.players.run<Result>(task, bundlesOf(JSON.parse(task.plan)), name), signal);
  }

  /** Ends the workers at once, whatever they are playing. */
  async close(): Promise<void> {
    await Promise.all([this.players.close(), this.auditor?.close()]);
  }

  private async playAudited(task: Task, bundles: readonly Bundle[], audit: Audit, sizer: BatchSizer): Promise<Batch> {
    const played = playOn(this.players, task, bundles);
    const count = audit.take(task.count);
    const again =
      count === 0 ? undefined : this.playAgain({ ...task, first: task.first + task.count - count, count }, bundles);
    // If both fail, the first playing is the one to report.
    again?.catch(() => {});
    const { batch, milliseconds } = await played;
    sizer.observe(task.count, milliseconds);
    if (again !== undefined) await audit.compare(batch, again);
    return batch;
  }

  private async playAgain(task: Task, bundles: readonly Bundle[]): Promise<Batch> {
    this.auditor ??= new Crew(1, this.workers + 1, { audits: true });
    return (await playOn(this.auditor, task, bundles)).batch;
  }
}

async function playOn(
  crew: Crew,
  task: Task,
  bundles: readonly Bundle[],
): Promise<Exclude<Reply, { failure: unknown }>> {
  const reply = await crew.run<Reply>(task, bundles).catch((error: unknown) => {
    if (error instanceof RunError) throw error;
    throw new RunError(`a worker failed in games ${task.first} to ${task.first + task.count - 1}: ${messageOf(error)}`);
  });
  if (!('failure' in reply)) return reply;
  const { game, reason, badInput } = reply.failure;
  throw game === undefined ? new (badInput ? InputError : RunError)(reason) : new GameFailure(game, reason);
}

/** Runs some work with a pool of its own. */
export async function withPool<T>(
  workers: number | undefined,
  work: (pool: Pool) => Promise<T>,
  v8Flags?: readonly string[],
): Promise<T> {
  const pool = new Pool(workers, v8Flags);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(undefined);
    signal?.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
