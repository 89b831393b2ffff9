import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf } from '../../sim/engine/errors.js';
import { PRODUCT_VERSION } from '../../sim/plan/product.js';
import { ThreadFailure } from '../failures.js';
import type { Pool } from '../pool.js';
import { unlessAborted } from '../unless-aborted.js';
import type { QueueAddress } from './address.js';
import { Desk, type DeskOptions } from './desk.js';
import { post } from './inbox.js';
import { Link } from './link.js';
import { pack } from './parcel.js';
import { orderSchema, queueName } from './protocol.js';
import { type Entry, leaveRoll, signRoll } from './roll.js';

/** Nobody is watching a worker, so it waits for a lost Redis this many times as long as a submitter does. */
const EXTRA_PATIENCE = 10;
/** Jobs taken for each thread. The spare ones hide the time spent fetching and sending. */
const JOBS_PER_THREAD = 1.5;
const MOST_STALLS = 3;

export interface ServeOptions extends Omit<DeskOptions, 'name'> {
  onReady(): void;
  onWarning(message: string): void;
}

export interface Served {
  batches: number;
  games: number;
}

/** Plays a queue's batches in a pool until the signal comes, and then hands back those that it has not finished. */
export async function serveQueue(address: QueueAddress, pool: Pool, options: ServeOptions): Promise<Served> {
  const shift = new Shift(new Link(address, options.onWarning), pool, options);
  try {
    await unlessAborted(shift.work(), options.signal);
    return shift.served;
  } finally {
    await shift.end();
  }
}

class Shift {
  readonly served: Served = { batches: 0, games: 0 };
  private readonly name = `worker ${process.pid} on ${hostname()}`;
  private readonly desk: Desk;
  /** Apart from BullMQ's connection, so that a slow upload does not hold up the renewal of its locks. */
  private readonly uploads: Redis;
  private workers: Worker[] = [];
  private entry: Entry | undefined;

  constructor(
    private readonly link: Link,
    private readonly pool: Pool,
    private readonly options: ServeOptions,
  ) {
    this.desk = new Desk(link, pool, { ...options, name: this.name });
    this.uploads = link.connection();
  }

  /** It ends only in failure. */
  async work(): Promise<void> {
    const { link, pool, name, options } = this;
    const { patience } = link.address;
    const { allowPlugins: plugins, signal } = options;
    // A worker whose threads cannot start must not take jobs from those that can.
    await Promise.all([link.connect(EXTRA_PATIENCE * patience), pool.call('ready', {})]);
    const { milliseconds } = link;
    const entry = { id: randomUUID(), name, version: PRODUCT_VERSION, threads: pool.workers, plugins, milliseconds };
    const sign = async (): Promise<void> => {
      if (!signal.aborted) await signRoll(link.redis, entry, patience);
    };
    this.entry = entry;
    await link.guard(sign());
    if (signal.aborted) return;
    link.everyBeat(sign);
    this.workers = (plugins ? [false, true] : [false]).map((withPlugins) => this.listenTo(queueName(withPlugins)));
    // One that could not start would fail again and again without ever yielding, even to a signal.
    await link.guard(Promise.all(this.workers.map((worker) => worker.waitUntilReady())));
    link.redis.on('reconnecting', () => options.onWarning('the connection to Redis is broken; trying again'));
    options.onReady();
    await link.lost;
  }

  async end(): Promise<void> {
    const { link, entry } = this;
    const leave = (): unknown => entry && leaveRoll(link.redis, entry);
    await link.briefly(() => Promise.all([leave(), ...this.workers.map((worker) => worker.pause())]));
    link.close();
    for (const worker of this.workers) worker.close(true);
  }

  private listenTo(queue: string): Worker {
    const lockDuration = 1000 * this.link.address.patience;
    const worker = new Worker(queue, (job, token) => this.take(job, token), {
      ...this.link.bullOptions,
      concurrency: Math.ceil(JOBS_PER_THREAD * this.pool.workers),
      lockDuration,
      lockRenewTime: lockDuration / 3,
      stalledInterval: Math.ceil(lockDuration / 3),
      maxStalledCount: MOST_STALLS,
      runRetryDelay: 500,
    });
    return worker.on('error', (error) => this.link.heed(error));
  }

  private async take(job: Job, token: string | undefined): Promise<void> {
    const { signal, onWarning } = this.options;
    try {
      await unlessAborted(this.play(job), signal);
    } catch (error) {
      // Rather than fail every job that it takes, a worker that has lost all its threads stops.
      if (error instanceof ThreadFailure) await this.pool.call('ready', {}).catch((cause) => this.link.giveUp(cause));
      const message = `${this.name}: ${messageOf(error)}`;
      if (this.link.open) onWarning(messageOf(error));
      throw error instanceof UnrecoverableError ? new UnrecoverableError(message) : new Error(message);
    }
    if (!signal.aborted) return;
    await job.moveToWait(token);
    throw new WaitingError();
  }

  private async play(job: Job): Promise<void> {
    const order = orderSchema.safeParse(job.data).data;
    if (order === undefined) throw new UnrecoverableError('a job is malformed');
    const reply = await this.desk.fill(order);
    if (reply === undefined) return;
    await post(this.uploads, order.submitter, { jobId: `${job.id}`, parcel: await pack(reply) });
    if ('failure' in reply) return this.options.onWarning(reply.failure.reason);
    this.served.batches++;
    this.served.games += order.count;
  }
}
