// Has plans played by whichever workers are on a queue.
import { randomUUID } from 'node:crypto';
import { type JobsOptions, Queue } from 'bullmq';
import { RunError } from '../../sim/base/errors.js';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import type { Plan } from '../../sim/plan/plan.js';
import { bundlesOf, hashOf } from '../../sim/plugins/bundles.js';
import { layoutOf } from '../../sim/results/tables.js';
import type { BatchLimits, PlanSubmission, Remote } from '../backend.js';
import { BatchSizer, errorOf, MOST_CELLS, unlessAborted } from '../backend.js';
import type { QueueAddress } from './address.js';
import { RedisConnection } from './connection.js';
import type { JobOrder, JobResult, QueuedPlan } from './protocol.js';
import {
  inboxKeyOf,
  KEPT_SECONDS,
  planKey,
  queueName,
  receiveResults,
  resultDecoderFor,
  sendResult,
} from './protocol.js';
import { WorkerMonitor } from './worker-registry.js';

const [FIRST_BATCH, FASTEST_GROWTH] = [8, 32];
/** One being played, one on its way out, one on its way back, and one for machines of unequal speed. */
const IN_FLIGHT_PER_THREAD = 4;
/** In all the batches in flight, which bounds Redis's memory however many threads there are. */
const MOST_CELLS_IN_FLIGHT = 2 ** 26;
/** A batch takes a few round trips, which should be a small part of its time. */
const ROUND_TRIPS = 30;
const SHORTEST_MILLISECONDS = 250;
const LONGEST_MILLISECONDS = 5000;

export const maxInFlightFor = (threads: number): number => IN_FLIGHT_PER_THREAD * Math.max(1, threads);

/** `roundTrip` is the milliseconds from the submitter to the furthest worker and back. */
export function batchLimits(columns: number, threads: number, roundTrip: number): BatchLimits {
  const milliseconds = Math.min(LONGEST_MILLISECONDS, Math.max(SHORTEST_MILLISECONDS, ROUND_TRIPS * roundTrip));
  const cells = Math.min(MOST_CELLS, MOST_CELLS_IN_FLIGHT / maxInFlightFor(threads));
  return { threads, milliseconds, games: cells / columns };
}

interface Play {
  /** Its `QueuedPlan`, as JSON. */
  readonly text: string;
  readonly files: readonly string[];
}

/** It connects at the first play, once that has a run to resume. */
export class Submitter implements Remote {
  private readonly connection: RedisConnection;
  private readonly monitor: WorkerMonitor;
  private readonly dispatcher: JobDispatcher;
  /** By ticket. */
  private readonly plays = new Map<string, Play>();
  /** A study plays many plans that are alike, and need not start each with small batches. */
  private readonly sizers = new Map<string, BatchSizer>();
  private connected: Promise<void> | undefined;
  private cleanedUp: Promise<unknown> = Promise.resolve();

  constructor(address: QueueAddress, notify: (message: string) => void) {
    this.connection = new RedisConnection(address, (warning) => notify(`warning: ${warning}`));
    this.monitor = new WorkerMonitor(this.connection, notify);
    this.dispatcher = new JobDispatcher(this.connection, () => maxInFlightFor(this.threads));
  }

  get threads(): number {
    return this.monitor.threads();
  }

  async submit(plan: Plan, strict: boolean, signal: AbortSignal | undefined): Promise<PlanSubmission | undefined> {
    const bundles = bundlesOf(plan);
    const files = bundles.map(({ file }) => file);
    this.connected ??= this.connect();
    const able = this.connected.then(() => this.monitor.untilAble(files, signal));
    await unlessAborted(able, signal);
    if (signal?.aborted) return undefined;

    const ticket = randomUUID();
    const text = JSON.stringify({ version: PRODUCT_VERSION, plan, bundles, strict } satisfies QueuedPlan);
    this.plays.set(ticket, { text, files });
    // Not awaited: the jobs follow it down the same connection.
    this.storePlan(ticket, text).catch((error) => this.connection.giveUp(error));
    return this.submission(plan, ticket, hashOf(text), files);
  }

  async close(): Promise<void> {
    for (const ticket of this.plays.keys()) this.end(ticket);
    await this.connection.briefly(() => this.cleanedUp.then(() => this.dispatcher.emptyInbox()));
    this.connection.close();
  }

  private async connect(): Promise<void> {
    await this.connection.connect(this.connection.address.timeoutSeconds);
    this.dispatcher.start();
    this.connection.repeat(async () => {
      await Promise.all([this.monitor.poll(), ...[...this.plays.keys()].map((ticket) => this.renew(ticket))]);
      this.monitor.report([...this.plays.values()].map(({ files }) => files));
    });
  }

  private submission(plan: Plan, ticket: string, hash: string, files: readonly string[]): PlanSubmission {
    const [columns, decode, sizer] = [layoutOf(plan).length, resultDecoderFor(plan), this.sizerFor(plan)];
    const { monitor, connection } = this;
    const roundTrip = (): number =>
      connection.milliseconds + Math.max(0, ...monitor.able(files).map(({ milliseconds }) => milliseconds));
    return {
      get maxInFlight() {
        return maxInFlightFor(monitor.threads(files));
      },
      nextCount: (remaining) => sizer.next(remaining, batchLimits(columns, monitor.threads(files), roundTrip())),
      play: async (first, count) => {
        const order = { ticket, hash, first, count };
        const reply = await decode(await this.dispatcher.send(queueName(files.length > 0), order), order);
        if ('failure' in reply) throw errorOf(reply.failure);
        sizer.observe(count, reply.milliseconds);
        return reply;
      },
      end: () => this.end(ticket),
    };
  }

  private sizerFor({ game, mode, seats, versions }: Plan): BatchSizer {
    const kind = JSON.stringify([game, mode, seats, versions]);
    const sizer = this.sizers.get(kind) ?? new BatchSizer(FIRST_BATCH, FASTEST_GROWTH);
    this.sizers.set(kind, sizer);
    return sizer;
  }

  private storePlan(ticket: string, text: string): Promise<unknown> {
    return this.connection.redis.set(planKey(ticket), text, 'EX', KEPT_SECONDS);
  }

  /** If this process is killed its plans expire, and workers then drop their jobs. */
  private async renew(ticket: string): Promise<void> {
    if ((await this.connection.redis.expire(planKey(ticket), KEPT_SECONDS)) === 1) return;
    const play = this.plays.get(ticket);
    if (play !== undefined) await this.storePlan(ticket, play.text);
  }

  private end(ticket: string): void {
    if (!this.plays.delete(ticket) || !this.connection.open) return;
    const steps = [this.cleanedUp, this.connection.redis.del(planKey(ticket)), this.dispatcher.withdraw(ticket)];
    this.cleanedUp = Promise.all(steps.map((step) => step.catch((error) => this.connection.warnOf(error))));
  }
}

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 250 },
  removeOnComplete: true,
  removeOnFail: { age: KEPT_SECONDS, count: 100 },
  stackTraceLimit: 0,
};
const EVENTS_KEPT = 100;
const CHECKED_AT_ONCE = 100;
const OVERDUE_MILLISECONDS = 1000;

interface PendingJob {
  readonly id: string;
  readonly queue: Queue;
  readonly order: JobOrder;
  /** When Redis last had its job. */
  seen: number;
  resolve(payload: Buffer): void;
  reject(error: unknown): void;
}

/** Turns orders into jobs and their results into answers, each exactly once, with a limit on how many are queued. */
class JobDispatcher {
  private readonly submitter = randomUUID();
  private readonly queues = new Map<string, Queue>();
  private readonly queued = new Map<string, PendingJob>();
  private waiting: PendingJob[] = [];

  constructor(
    private readonly connection: RedisConnection,
    private readonly maxInFlight: () => number,
  ) {}

  start(): void {
    const reader = this.connection.another({ socketTimeout: 1000 * (this.connection.address.timeoutSeconds + 1) });
    this.connection.repeat(async () => {
      for (const result of await receiveResults(reader, this.submitter)) this.receive(result);
      this.release();
    }, 0);
    this.connection.repeat(() => this.checkOverdue());
    this.connection.lost.catch((error) => {
      for (const job of [...this.queued.values(), ...this.waiting]) job.reject(error);
    });
  }

  send(queueName: string, order: Omit<JobOrder, 'submitter'>): Promise<Buffer> {
    if (!this.connection.open) return this.connection.lost;
    return new Promise((resolve, reject) => {
      const [id, queue] = [`${order.ticket}-${order.first}`, this.queue(queueName)];
      this.waiting.push({ id, queue, order: { ...order, submitter: this.submitter }, seen: Infinity, resolve, reject });
      this.release();
    });
  }

  /** Forgets a play's orders, which are never answered, and removes those of its jobs that no worker has taken. */
  withdraw(ticket: string): Promise<unknown> {
    this.waiting = this.waiting.filter(({ order }) => order.ticket !== ticket);
    const jobs = [...this.queued.values()].filter(({ order }) => order.ticket === ticket);
    for (const { id } of jobs) this.queued.delete(id);
    this.release();
    return Promise.all(jobs.map(({ queue, id }) => queue.remove(id)));
  }

  emptyInbox(): Promise<unknown> {
    return this.connection.redis.del(inboxKeyOf(this.submitter));
  }

  private queue(name: string): Queue {
    const streams = { events: { maxLen: EVENTS_KEPT } };
    // It shares our connection, and so has nothing to close.
    const made = (): Queue => new Queue(name, { ...this.connection.bullOptions, streams });
    const queue = this.queues.get(name) ?? made().on('error', (error) => this.connection.onBullError(error));
    this.queues.set(name, queue);
    return queue;
  }

  private release(): void {
    for (const job of this.waiting.splice(0, Math.max(0, this.maxInFlight() - this.queued.size))) this.enqueue(job);
  }

  /** BullMQ ignores a job whose id it already has. */
  private enqueue(job: PendingJob): void {
    job.seen = Infinity;
    this.queued.set(job.id, job);
    job.queue.add('batch', job.order, { ...JOB_OPTIONS, jobId: job.id }).then(
      () => {
        job.seen = performance.now();
      },
      (error) => this.connection.giveUp(error),
    );
  }

  /** The first result of a batch is the one that counts. An empty payload is a reminder from `checkOverdue`. */
  private receive({ jobId, payload }: JobResult): void {
    const job = this.queued.get(jobId);
    if (job === undefined) return;
    this.queued.delete(jobId);
    if (payload.length === 0) this.enqueue(job);
    else job.resolve(payload);
  }

  /** Looks into the oldest jobs, for those that BullMQ has given up and those that Redis has lost, as in a restart. */
  private async checkOverdue(): Promise<void> {
    const due = performance.now() - OVERDUE_MILLISECONDS;
    const overdue = [...this.queued.values()].filter(({ seen }) => seen < due).slice(0, CHECKED_AT_ONCE);
    const check = async ({ id, queue, order, reject }: PendingJob): Promise<void> => {
      const state = await queue.getJobState(id);
      // Its result may yet be in the inbox. If so, it is ahead of this reminder.
      if (state === 'unknown')
        await sendResult(this.connection.redis, this.submitter, { jobId: id, payload: Buffer.alloc(0) });
      if (state !== 'failed') return;
      const reason = (await queue.getJob(id))?.failedReason;
      reject(new RunError(`the queue gave up on games ${order.first} to ${order.first + order.count - 1}: ${reason}`));
    };
    await Promise.all(overdue.map(check));
  }
}
