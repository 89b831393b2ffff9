// `sim worker`: takes batches from the queue, and plays them in a pool of its own.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, RunError } from '../../sim/base/errors.js';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import type { Plan } from '../../sim/plan/plan.js';
import { hashOf } from '../../sim/plugins/bundles.js';
import { layoutOf } from '../../sim/results/tables.js';
import type { PlanSubmission, TaskReply } from '../backend.js';
import { failureOf, MOST_CELLS, ThreadFailure, unlessAborted } from '../backend.js';
import type { Pool } from '../pool.js';
import type { QueueAddress } from './address.js';
import { RedisConnection } from './connection.js';
import type { JobOrder } from './protocol.js';
import { encodeResult, orderSchema, parseQueuedPlan, planKey, queueName, sendResult } from './protocol.js';
import { registerWorker, unregisterWorker, type WorkerRecord } from './worker-registry.js';

/** Nobody is watching a worker, so it waits for a lost Redis this many times as long as a submitter does. */
const TIMEOUT_FACTOR = 10;
/** Jobs taken for each thread. The spare ones hide the time spent fetching and sending. */
const JOBS_PER_THREAD = 1.5;
const MOST_STALLS = 3;
const PLANS_KEPT = 8;

interface ServeOptions {
  readonly allowPlugins: boolean;
  /** The folder that holds the solver's cache. */
  readonly data: string;
  readonly signal: AbortSignal;
  onPlan(plan: Plan): void;
  onReady(): void;
  onWarning(message: string): void;
}

interface Prepared {
  readonly submission: PlanSubmission;
  readonly columns: number;
}

interface Served {
  batches: number;
  games: number;
}

/** Plays a queue's batches in a pool until the signal comes, and then hands back those that it has not finished. */
export async function serveQueue(address: QueueAddress, pool: Pool, options: ServeOptions): Promise<Served> {
  const worker = new QueueWorker(new RedisConnection(address, options.onWarning), pool, options);
  try {
    await unlessAborted(worker.work(), options.signal);
    return worker.served;
  } finally {
    await worker.end();
  }
}

class QueueWorker {
  readonly served: Served = { batches: 0, games: 0 };
  private readonly name = `worker ${process.pid} on ${hostname()}`;
  /** By the plan's hash, the most recently used last. */
  private readonly prepared = new Map<string, Promise<Prepared | undefined>>();
  /** Apart from BullMQ's connection, so that a slow upload does not hold up the renewal of its locks. */
  private readonly uploads: Redis;
  private workers: Worker[] = [];
  private record: WorkerRecord | undefined;

  constructor(
    private readonly connection: RedisConnection,
    private readonly pool: Pool,
    private readonly options: ServeOptions,
  ) {
    this.uploads = connection.another();
  }

  /** It ends only in failure. */
  async work(): Promise<void> {
    const { connection, pool, name, options } = this;
    const { timeoutSeconds } = connection.address;
    const { allowPlugins: plugins, signal } = options;
    // A worker whose threads cannot start must not take jobs from those that can.
    await Promise.all([connection.connect(TIMEOUT_FACTOR * timeoutSeconds), pool.call('ready', {})]);
    const { milliseconds } = connection;
    const record = { id: randomUUID(), name, version: PRODUCT_VERSION, threads: pool.workers, plugins, milliseconds };
    const register = async (): Promise<void> => {
      if (!signal.aborted) await registerWorker(connection.redis, record, timeoutSeconds);
    };
    this.record = record;
    await connection.guard(register());
    if (signal.aborted) return;
    connection.repeat(register);
    this.workers = (plugins ? [false, true] : [false]).map((withPlugins) => this.listenTo(queueName(withPlugins)));
    // One that could not start would fail again and again without ever yielding, even to a signal.
    await connection.guard(Promise.all(this.workers.map((worker) => worker.waitUntilReady())));
    connection.redis.on('reconnecting', () => options.onWarning('the connection to Redis is broken; trying again'));
    options.onReady();
    await connection.lost;
  }

  async end(): Promise<void> {
    const { connection, record } = this;
    const unregister = (): unknown => record && unregisterWorker(connection.redis, record);
    await connection.briefly(() => Promise.all([unregister(), ...this.workers.map((worker) => worker.pause())]));
    connection.close();
    for (const worker of this.workers) worker.close(true);
  }

  private listenTo(queue: string): Worker {
    const lockDuration = 1000 * this.connection.address.timeoutSeconds;
    const worker = new Worker(queue, (job, token) => this.take(job, token), {
      ...this.connection.bullOptions,
      concurrency: Math.ceil(JOBS_PER_THREAD * this.pool.workers),
      lockDuration,
      lockRenewTime: lockDuration / 3,
      stalledInterval: Math.ceil(lockDuration / 3),
      maxStalledCount: MOST_STALLS,
      runRetryDelay: 500,
    });
    return worker.on('error', (error) => this.connection.onBullError(error));
  }

  private async take(job: Job, token: string | undefined): Promise<void> {
    const { signal, onWarning } = this.options;
    try {
      await unlessAborted(this.play(job), signal);
    } catch (error) {
      // Rather than fail every job that it takes, a worker that has lost all its threads stops.
      if (error instanceof ThreadFailure)
        await this.pool.call('ready', {}).catch((cause) => this.connection.giveUp(cause));
      const message = `${this.name}: ${messageOf(error)}`;
      if (this.connection.open) onWarning(messageOf(error));
      throw error instanceof UnrecoverableError ? new UnrecoverableError(message) : new Error(message);
    }
    if (!signal.aborted) return;
    await job.moveToWait(token);
    throw new WaitingError();
  }

  private async play(job: Job): Promise<void> {
    const order = orderSchema.safeParse(job.data).data;
    if (order === undefined) throw new UnrecoverableError('a job is malformed');
    const reply = await this.replyTo(order);
    if (reply === undefined) return;
    await sendResult(this.uploads, order.submitter, { jobId: `${job.id}`, payload: await encodeResult(reply) });
    if ('failure' in reply) return this.options.onWarning(reply.failure.reason);
    this.served.batches++;
    this.served.games += order.count;
  }

  /** Gives nothing if the order is no longer wanted, and throws only what a second try might mend. */
  private async replyTo(order: JobOrder): Promise<TaskReply | undefined> {
    if ((await this.connection.redis.exists(planKey(order.ticket))) === 0) return undefined;
    try {
      const prepared = await this.preparedFor(order);
      if (prepared === undefined) return undefined;
      if ((order.count - 1) * prepared.columns > MOST_CELLS) throw this.refusal('the batch is too big');
      return await prepared.submission.play(order.first, order.count);
    } catch (error) {
      const failure = failureOf(error);
      if (failure === undefined) throw error;
      return { failure };
    }
  }

  private async preparedFor(order: JobOrder): Promise<Prepared | undefined> {
    const { prepared } = this;
    const preparing = prepared.get(order.hash) ?? this.prepare(order);
    prepared.delete(order.hash);
    prepared.set(order.hash, preparing);
    const [oldest] = prepared.keys();
    if (prepared.size > PLANS_KEPT) prepared.delete(oldest);
    let ready: Prepared | undefined;
    try {
      ready = await preparing;
      return ready;
    } finally {
      if (ready === undefined && prepared.get(order.hash) === preparing) prepared.delete(order.hash);
    }
  }

  private async prepare({ ticket, hash }: JobOrder): Promise<Prepared | undefined> {
    const { allowPlugins, data, signal, onPlan } = this.options;
    const text = await this.connection.redis.get(planKey(ticket));
    if (text === null) return undefined;
    if (hashOf(text) !== hash) throw this.refusal('the plan was altered on its way');
    const plan = await parseQueuedPlan(text, allowPlugins).catch((error: Error) => {
      throw this.refusal(error.message);
    });
    onPlan(plan);
    const submission = await this.pool.submit(plan, { data, signal }, JSON.parse(text).strict);
    return submission && { submission, columns: layoutOf(plan).length };
  }

  private refusal(cause: string): RunError {
    return new RunError(`${this.name} refuses to play: ${cause}`);
  }
}
