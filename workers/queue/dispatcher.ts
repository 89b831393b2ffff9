import { randomUUID } from 'node:crypto';
import { type JobsOptions, Queue } from 'bullmq';
import { RunError } from '../../sim/base/errors.js';
import type { RedisConnection } from './connection.js';
import { inboxKeyOf, type JobOrder, type JobResult, KEPT_SECONDS, receiveResults, sendResult } from './protocol.js';

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 250 },
  removeOnComplete: true,
  removeOnFail: { age: KEPT_SECONDS, count: 100 },
  stackTraceLimit: 0,
};
const EVENTS_KEPT = 100;
const CHASED_AT_ONCE = 100;
const OVERDUE_MILLISECONDS = 1000;

interface Errand {
  readonly id: string;
  readonly queue: Queue;
  readonly order: JobOrder;
  /** When Redis last had its job. */
  seen: number;
  resolve(parcel: Buffer): void;
  reject(error: unknown): void;
}

/** Turns orders into jobs and their results into answers, each exactly once, with a limit on how many are out. */
export class JobDispatcher {
  private readonly submitter = randomUUID();
  private readonly queues = new Map<string, Queue>();
  private readonly out = new Map<string, Errand>();
  private held: Errand[] = [];

  constructor(
    private readonly link: RedisConnection,
    private readonly room: () => number,
  ) {}

  start(): void {
    const reader = this.link.connection({ socketTimeout: 1000 * (this.link.address.patience + 1) });
    this.link.everyBeat(async () => {
      for (const letter of await receiveResults(reader, this.submitter)) this.receive(letter);
      this.release();
    }, 0);
    this.link.everyBeat(() => this.chase());
    this.link.lost.catch((error) => {
      for (const errand of [...this.out.values(), ...this.held]) errand.reject(error);
    });
  }

  send(queueName: string, order: Omit<JobOrder, 'submitter'>): Promise<Buffer> {
    if (!this.link.open) return this.link.lost;
    return new Promise((resolve, reject) => {
      const [id, queue] = [`${order.ticket}-${order.first}`, this.queue(queueName)];
      this.held.push({ id, queue, order: { ...order, submitter: this.submitter }, seen: Infinity, resolve, reject });
      this.release();
    });
  }

  /** Forgets a play's orders, which are never answered, and removes those of its jobs that no worker has taken. */
  withdraw(ticket: string): Promise<unknown> {
    this.held = this.held.filter(({ order }) => order.ticket !== ticket);
    const errands = [...this.out.values()].filter(({ order }) => order.ticket === ticket);
    for (const { id } of errands) this.out.delete(id);
    this.release();
    return Promise.all(errands.map(({ queue, id }) => queue.remove(id)));
  }

  emptyInbox(): Promise<unknown> {
    return this.link.redis.del(inboxKeyOf(this.submitter));
  }

  private queue(name: string): Queue {
    const streams = { events: { maxLen: EVENTS_KEPT } };
    // It shares the link's connection, and so has nothing to close.
    const made = (): Queue => new Queue(name, { ...this.link.bullOptions, streams });
    const queue = this.queues.get(name) ?? made().on('error', (error) => this.link.heed(error));
    this.queues.set(name, queue);
    return queue;
  }

  private release(): void {
    for (const errand of this.held.splice(0, Math.max(0, this.room() - this.out.size))) this.enqueue(errand);
  }

  /** BullMQ ignores a job whose id it already has. */
  private enqueue(errand: Errand): void {
    errand.seen = Infinity;
    this.out.set(errand.id, errand);
    errand.queue.add('batch', errand.order, { ...JOB_OPTIONS, jobId: errand.id }).then(
      () => {
        errand.seen = performance.now();
      },
      (error) => this.link.giveUp(error),
    );
  }

  /** A batch that was played twice is answered by the first result. An empty parcel is a reminder from `chase`. */
  private receive({ jobId, parcel }: JobResult): void {
    const errand = this.out.get(jobId);
    if (errand === undefined) return;
    this.out.delete(jobId);
    if (parcel.length === 0) this.enqueue(errand);
    else errand.resolve(parcel);
  }

  /** Looks into the oldest jobs, for those that BullMQ has given up and those that Redis has lost, as in a restart. */
  private async chase(): Promise<void> {
    const due = performance.now() - OVERDUE_MILLISECONDS;
    const overdue = [...this.out.values()].filter(({ seen }) => seen < due).slice(0, CHASED_AT_ONCE);
    const lookInto = async ({ id, queue, order, reject }: Errand): Promise<void> => {
      const state = await queue.getJobState(id);
      // Its result may yet be in the inbox. If so, it is ahead of this reminder.
      if (state === 'unknown')
        await sendResult(this.link.redis, this.submitter, { jobId: id, parcel: Buffer.alloc(0) });
      if (state !== 'failed') return;
      const reason = (await queue.getJob(id))?.failedReason;
      reject(new RunError(`the queue gave up on games ${order.first} to ${order.first + order.count - 1}: ${reason}`));
    };
    await Promise.all(overdue.map(lookInto));
  }
}
