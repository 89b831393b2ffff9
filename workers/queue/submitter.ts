import { randomUUID } from 'node:crypto';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import type { Plan } from '../../sim/plan/plan.js';
import { bundlesOf, hashOf } from '../../sim/plugins/bundles.js';
import { layoutOf } from '../../sim/results/tables.js';
import { errorOf, type PlanSubmission, type Remote } from '../messages.js';
import { unlessAborted } from '../unless-aborted.js';
import type { QueueAddress } from './address.js';
import { RedisConnection } from './connection.js';
import { JobDispatcher } from './dispatcher.js';
import { KEPT_SECONDS, MOST_CELLS, planKey, type QueuedPlan, queueName, resultDecoderFor } from './protocol.js';
import { WorkerMonitor } from './worker-registry.js';

const FIRST_BATCH = 8;
const FASTEST_GROWTH = 32;
/** One being played, one on its way out, one on its way back, and one for machines of unequal speed. */
const IN_FLIGHT_PER_THREAD = 4;
/** In all the batches in flight, which bounds Redis's memory however many threads there are. */
const MOST_CELLS_IN_FLIGHT = 2 ** 26;
/** A batch takes a few round trips, which should be a small part of its time. */
const ROUND_TRIPS_PER_BATCH = 30;
const SHORTEST_MILLISECONDS = 250;
const LONGEST_MILLISECONDS = 5000;

/** The workers that can play a plan, as they are now. */
interface Fleet {
  readonly threads: number;
  /** From the submitter to the furthest of them and back. */
  readonly roundTrip: number;
}

export const roomFor = (threads: number): number => IN_FLIGHT_PER_THREAD * Math.max(1, threads);

/** Sizes batches for other machines by the speed seen so far. Sizes never affect results. */
export class Pace {
  private gamesPerMillisecond = Infinity;
  private trusted = FIRST_BATCH;

  observe(games: number, milliseconds: number): void {
    this.gamesPerMillisecond = games / milliseconds;
    this.trusted = Math.max(this.trusted, games * FASTEST_GROWTH);
  }

  /** The last batches taper, so that the threads finish together. */
  next(remaining: number, columns: number, { threads, roundTrip }: Fleet): number {
    const aim = Math.min(LONGEST_MILLISECONDS, Math.max(SHORTEST_MILLISECONDS, ROUND_TRIPS_PER_BATCH * roundTrip));
    const cells = Math.min(MOST_CELLS, MOST_CELLS_IN_FLIGHT / roomFor(threads));
    const size = Math.min(this.trusted, aim * this.gamesPerMillisecond, cells / columns);
    const share = Math.max(remaining / (2 * Math.max(1, threads)), size / 8);
    return Math.max(1, Math.floor(Math.min(remaining, size, share)));
  }
}

interface Play {
  /** Its `QueuedPlan`, as JSON. */
  readonly text: string;
  readonly files: readonly string[];
}

/** Has plans played by whichever workers are on a queue. It connects at the first play, once that has a run to resume. */
export class Submitter implements Remote {
  private readonly link: RedisConnection;
  private readonly muster: WorkerMonitor;
  private readonly dispatch: JobDispatcher;
  /** By ticket. */
  private readonly plays = new Map<string, Play>();
  /** A study plays many plans that are alike, and need not feel its way in each. */
  private readonly paces = new Map<string, Pace>();
  private connected: Promise<void> | undefined;
  private tidied: Promise<unknown> = Promise.resolve();

  constructor(address: QueueAddress, notify: (message: string) => void) {
    this.link = new RedisConnection(address, (warning) => notify(`warning: ${warning}`));
    this.muster = new WorkerMonitor(this.link, notify);
    this.dispatch = new JobDispatcher(this.link, () => roomFor(this.threads));
  }

  get threads(): number {
    return this.muster.threads();
  }

  async engage(plan: Plan, signal: AbortSignal | undefined): Promise<PlanSubmission | undefined> {
    const bundles = bundlesOf(plan);
    const files = bundles.map(({ file }) => file);
    this.connected ??= this.connect();
    const able = this.connected.then(() => this.muster.untilAble(files, signal));
    await unlessAborted(able, signal);
    if (signal?.aborted) return undefined;

    const [ticket, text] = [
      randomUUID(),
      JSON.stringify({ version: PRODUCT_VERSION, plan, bundles } satisfies QueuedPlan),
    ];
    this.plays.set(ticket, { text, files });
    // Not awaited: the jobs follow it down the same connection.
    this.lodge(ticket, text).catch((error) => this.link.giveUp(error));
    return this.engagement(plan, ticket, hashOf(text), files);
  }

  async close(): Promise<void> {
    for (const ticket of this.plays.keys()) this.end(ticket);
    await this.link.briefly(() => this.tidied.then(() => this.dispatch.emptyInbox()));
    this.link.close();
  }

  private async connect(): Promise<void> {
    await this.link.connect(this.link.address.patience);
    this.dispatch.start();
    this.link.everyBeat(async () => {
      await Promise.all([this.muster.callRoll(), ...[...this.plays.keys()].map((ticket) => this.renew(ticket))]);
      this.muster.report([...this.plays.values()].map(({ files }) => files));
    });
  }

  private engagement(plan: Plan, ticket: string, hash: string, files: readonly string[]): PlanSubmission {
    const [columns, unpack, pace] = [layoutOf(plan).length, resultDecoderFor(plan), this.paceFor(plan)];
    const { muster } = this;
    return {
      get room() {
        return roomFor(muster.threads(files));
      },
      nextCount: (remaining) => pace.next(remaining, columns, this.fleet(files)),
      play: async (first, count) => {
        const order = { ticket, hash, first, count };
        const reply = await unpack(await this.dispatch.send(queueName(files.length > 0), order), order);
        if ('failure' in reply) throw errorOf(reply.failure);
        pace.observe(count, reply.milliseconds);
        return reply;
      },
      end: () => this.end(ticket),
    };
  }

  private fleet(files: readonly string[]): Fleet {
    const furthest = Math.max(0, ...this.muster.able(files).map(({ milliseconds }) => milliseconds));
    return { threads: this.muster.threads(files), roundTrip: this.link.milliseconds + furthest };
  }

  private paceFor({ game, mode, seats, versions }: Plan): Pace {
    const kind = JSON.stringify([game, mode, seats, versions]);
    const pace = this.paces.get(kind) ?? new Pace();
    this.paces.set(kind, pace);
    return pace;
  }

  private lodge(ticket: string, text: string): Promise<unknown> {
    return this.link.redis.set(planKey(ticket), text, 'EX', KEPT_SECONDS);
  }

  /** If this process is killed its plans expire, and workers then drop their jobs. */
  private async renew(ticket: string): Promise<void> {
    if ((await this.link.redis.expire(planKey(ticket), KEPT_SECONDS)) === 1) return;
    const play = this.plays.get(ticket);
    if (play !== undefined) await this.lodge(ticket, play.text);
  }

  private end(ticket: string): void {
    if (!this.plays.delete(ticket) || !this.link.open) return;
    const steps = [this.tidied, this.link.redis.del(planKey(ticket)), this.dispatch.withdraw(ticket)];
    this.tidied = Promise.all(steps.map((step) => step.catch((error) => this.link.warnOf(error))));
  }
}
