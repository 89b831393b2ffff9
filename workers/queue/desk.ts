import { RunError } from '../../sim/engine/errors.js';
import { layoutOf } from '../../sim/plan/columns.js';
import type { Plan } from '../../sim/plan/plan.js';
import { hashOf } from '../../sim/plan/plugins/admitted.js';
import type { Engagement } from '../backend.js';
import { failureOf } from '../failures.js';
import type { Reply } from '../messages.js';
import type { Pool } from '../pool.js';
import { openDossier } from './dossier.js';
import type { Link } from './link.js';
import { MOST_CELLS, type Order, planKey } from './protocol.js';

const PLANS_KEPT = 8;

export interface DeskOptions {
  /** How the submitter's messages name this worker. */
  readonly name: string;
  readonly allowPlugins: boolean;
  /** The folder that holds the solver's cache. */
  readonly data: string;
  readonly signal: AbortSignal;
  onPlan(plan: Plan): void;
}

interface Prepared {
  readonly engagement: Engagement;
  readonly columns: number;
}

/** Plays a worker's orders in its own pool. */
export class Desk {
  /** By the dossier's hash, the most recently used last. */
  private readonly prepared = new Map<string, Promise<Prepared | undefined>>();

  constructor(
    private readonly link: Link,
    private readonly pool: Pool,
    private readonly options: DeskOptions,
  ) {}

  /** Gives nothing if the order is no longer wanted, and throws only what a second try might mend. */
  async fill(order: Order): Promise<Reply | undefined> {
    const { redis } = this.link;
    if ((await redis.exists(planKey(order.ticket))) === 0) return undefined;
    try {
      const prepared = await this.preparedFor(order);
      if (prepared === undefined) return undefined;
      if ((order.count - 1) * prepared.columns > MOST_CELLS) throw this.refusal('the batch is too big');
      return await prepared.engagement.play(order.first, order.count);
    } catch (error) {
      const failure = failureOf(error);
      if (failure === undefined) throw error;
      return { failure };
    }
  }

  private async preparedFor(order: Order): Promise<Prepared | undefined> {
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

  private async prepare({ ticket, hash }: Order): Promise<Prepared | undefined> {
    const { allowPlugins, data, signal, onPlan } = this.options;
    const text = await this.link.redis.get(planKey(ticket));
    if (text === null) return undefined;
    if (hashOf(text) !== hash) throw this.refusal('the plan was altered on its way');
    const plan = await openDossier(text, allowPlugins).catch((error: Error) => {
      throw this.refusal(error.message);
    });
    onPlan(plan);
    const engagement = await this.pool.engage(plan, { data, signal });
    return engagement && { engagement, columns: layoutOf(plan).length };
  }

  private refusal(cause: string): RunError {
    return new RunError(`${this.options.name} refuses to play: ${cause}`);
  }
}
