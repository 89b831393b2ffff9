import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { messageOf, RunError } from '../sim/engine/errors.js';
import { type Batch, layoutOf } from '../sim/plan/columns.js';
import type { Plan } from '../sim/plan/plan.js';
import { PACKAGE_ROOT } from '../sim/plan/product.js';
import { BatchSizer } from './batch-sizer.js';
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
  private readonly piscina: Piscina<Task, Reply>;

  constructor(
    readonly workers: number = availableParallelism(),
    v8Flags: readonly string[] = V8_FLAGS,
  ) {
    for (const flag of v8Flags) setFlagsFromString(flag);
    this.piscina = new Piscina({
      // Always the built file: workers run several times slower under a TypeScript loader.
      filename: join(PACKAGE_ROOT, 'dist', 'worker.js'),
      minThreads: workers,
      maxThreads: workers,
      recordTiming: false,
    });
    // A worker that dies also fails its task, which is where the failure is reported.
    this.piscina.on('error', () => {});
  }

  /** Plays a plan and yields its batches in game order. */
  async *play(plan: Plan, { from = 0, to = plan.games, signal }: PlayOptions = {}): AsyncGenerator<Batch> {
    const policies = await (await import('./solve-ahead.js')).solveAhead(plan, this, { signal });
    if (signal?.aborted) return;
    const json = JSON.stringify(plan);
    const sizer = new BatchSizer(layoutOf(plan).length, this.workers);
    const inFlight: Promise<Batch>[] = [];
    let next = from;
    const topUp = (): void => {
      while (next < to && inFlight.length < IN_FLIGHT_PER_WORKER * this.workers) {
        const count = sizer.next(to - next);
        const batch = this.run({ plan: json, first: next, count, policies }, sizer);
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

  /** Calls a named export of the worker file. It gives nothing if the signal comes first. */
  call<Result>(name: string, task: unknown, signal?: AbortSignal): Promise<Result | undefined> {
    return unlessAborted(this.piscina.run(task as Task, { name }) as Promise<Result>, signal);
  }

  /** Ends the workers at once, whatever they are playing. */
  close(): Promise<void> {
    return this.piscina.destroy();
  }

  private async run(task: Task, sizer: BatchSizer): Promise<Batch> {
    const reply = await this.piscina.run(task).catch((error: unknown) => {
      throw new RunError(
        `a worker failed in games ${task.first} to ${task.first + task.count - 1}: ${messageOf(error)}`,
      );
    });
    if ('failure' in reply) throw new GameFailure(reply.failure.game, reply.failure.reason);
    sizer.observe(task.count, reply.milliseconds);
    return reply.batch;
  }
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
