import { randomUUID } from 'node:crypto';
import { layoutOf } from '../../sim/plan/columns.js';
import type { Plan } from '../../sim/plan/plan.js';
import { bundlesOf, hashOf } from '../../sim/plan/plugins/admitted.js';
import { PRODUCT_VERSION } from '../../sim/plan/product.js';
import type { Engagement, Remote } from '../backend.js';
import { errorOf } from '../failures.js';
import { unlessAborted } from '../unless-aborted.js';
import type { QueueAddress } from './address.js';
import { Dispatch } from './dispatch.js';
import type { Dossier } from './dossier.js';
import { Link } from './link.js';
import { Muster } from './muster.js';
import { type Fleet, Pace, roomFor } from './pace.js';
import { unpackerFor } from './parcel.js';
import { KEPT_SECONDS, planKey, queueName } from './protocol.js';

interface Play {
  /** Its `Dossier`, as JSON. */
  readonly text: string;
  readonly files: readonly string[];
}

/** Has plans played by whichever workers are on a queue. It connects at the first play, once that has a run to resume. */
export class Submitter implements Remote {
  private readonly link: Link;
  private readonly muster: Muster;
  private readonly dispatch: Dispatch;
  /** By ticket. */
  private readonly plays = new Map<string, Play>();
  /** A study plays many plans that are alike, and need not feel its way in each. */
  private readonly paces = new Map<string, Pace>();
  private connected: Promise<void> | undefined;
  private tidied: Promise<unknown> = Promise.resolve();

  constructor(address: QueueAddress, notify: (message: string) => void) {
    this.link = new Link(address, (warning) => notify(`warning: ${warning}`));
    this.muster = new Muster(this.link, notify);
    this.dispatch = new Dispatch(this.link, () => roomFor(this.threads));
  }

  get threads(): number {
    return this.muster.threads();
  }

  async engage(plan: Plan, signal: AbortSignal | undefined): Promise<Engagement | undefined> {
    const bundles = bundlesOf(plan);
    const files = bundles.map(({ file }) => file);
    this.connected ??= this.connect();
    const able = this.connected.then(() => this.muster.untilAble(files, signal));
    await unlessAborted(able, signal);
    if (signal?.aborted) return undefined;

    const [ticket, text] = [
      randomUUID(),
      JSON.stringify({ version: PRODUCT_VERSION, plan, bundles } satisfies Dossier),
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

  private engagement(plan: Plan, ticket: string, hash: string, files: readonly string[]): Engagement {
    const [columns, unpack, pace] = [layoutOf(plan).length, unpackerFor(plan), this.paceFor(plan)];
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
