// The registry of workers. Every release must read and write it alike, since it is how they learn that they differ.
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { RunError } from '../../sim/base/errors.js';
import { PRODUCT_VERSION } from '../../sim/base/product.js';
import type { RedisConnection } from './connection.js';
import { KEPT_SECONDS, PREFIX, parsed } from './protocol.js';

/** A sorted set, scored by when each record lapses on Redis's own clock. */
const REGISTRY_KEY = `${PREFIX}:workers`;

const word = z.string().regex(/^\P{Cc}{1,300}$/u);

const workerSchema = z.object({
  id: word,
  name: word,
  version: word,
  threads: z.int().min(1).max(4096),
  plugins: z.boolean(),
  /** Its round trip to Redis. */
  milliseconds: z.number().min(0),
});

export type WorkerRecord = z.infer<typeof workerSchema>;

async function secondsNow(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) + Number(microseconds) / 1e6;
}

export async function registerWorker(redis: Redis, record: WorkerRecord, seconds: number): Promise<void> {
  const now = await secondsNow(redis);
  await Promise.all([
    redis.zadd(REGISTRY_KEY, now + seconds, JSON.stringify(record)),
    redis.zremrangebyscore(REGISTRY_KEY, '-inf', now),
    redis.expire(REGISTRY_KEY, KEPT_SECONDS),
  ]);
}

export function unregisterWorker(redis: Redis, record: WorkerRecord): Promise<unknown> {
  return redis.zrem(REGISTRY_KEY, JSON.stringify(record));
}

async function readWorkers(redis: Redis): Promise<WorkerRecord[]> {
  const texts = await redis.zrangebyscore(REGISTRY_KEY, await secondsNow(redis), '+inf');
  return texts.flatMap((text) => parsed(workerSchema, text) ?? []);
}

/** Why a worker will not play a plan with these files of a designer's, if it will not. */
function refusalOf({ name, version, plugins }: WorkerRecord, files: readonly string[]): string | undefined {
  if (version !== PRODUCT_VERSION) return `${name} has version ${version} of balancelab, not ${PRODUCT_VERSION}`;
  if (plugins || files.length === 0) return undefined;
  return `${name} will not run ${files.join(' or ')}, since it was started without --allow-plugins`;
}

/** Workers that were started together do not register together, so the first to refuse does not settle it. */
const POLLS_BEFORE_GIVING_UP = 6;
const REFUSALS_SHOWN = 3;

/** A submitter's view of the workers. It tells the user when there are none, and about those that refuse. */
export class WorkerMonitor {
  private workers: readonly WorkerRecord[] = [];
  private readonly told = new Set<string>();
  private waiting = false;
  private polls = 0;
  private awaitingPoll: (() => void)[] = [];

  constructor(
    private readonly connection: RedisConnection,
    private readonly notify: (message: string) => void,
  ) {}

  async poll(): Promise<void> {
    this.workers = await readWorkers(this.connection.redis);
    this.polls++;
    for (const resolve of this.awaitingPoll.splice(0)) resolve();
  }

  /** Those that will play a plan with these files of a designer's. */
  able(files: readonly string[] = []): WorkerRecord[] {
    return this.workers.filter((record) => refusalOf(record, files) === undefined);
  }

  threads(files?: readonly string[]): number {
    return this.able(files).reduce((total, { threads }) => total + threads, 0);
  }

  /** Waits for as long as there are no workers, and fails if there are only those that refuse. */
  async untilAble(files: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    let refused = 0;
    while (this.able(files).length === 0 && !signal?.aborted) {
      const refusals = this.refusals(files);
      if (refusals.length === 0 && this.polls > 0) this.report([files]);
      refused = refusals.length === 0 ? 0 : refused + 1;
      if (refused > POLLS_BEFORE_GIVING_UP) {
        const more = refusals.length > REFUSALS_SHOWN ? `; and ${refusals.length - REFUSALS_SHOWN} more` : '';
        throw new RunError(`every worker refuses: ${refusals.slice(0, REFUSALS_SHOWN).join('; ')}${more}`);
      }
      await this.connection.guard(new Promise<void>((resolve) => this.awaitingPoll.push(resolve)));
    }
    if (!signal?.aborted) this.report([files]);
  }

  /** Says what has changed for the plays under way, each of which is given by its files. */
  report(plays: readonly (readonly string[])[]): void {
    if (plays.length === 0) return;
    for (const refusal of plays.flatMap((files) => this.refusals(files))) {
      if (!this.told.has(refusal)) this.notify(`warning: ${refusal}`);
      this.told.add(refusal);
    }
    const unplayed = plays.find((files) => this.able(files).length === 0);
    if (this.waiting === (unplayed !== undefined)) return;
    this.waiting = !this.waiting;
    const flags = `--queue ${this.connection.address.shown}${unplayed?.length ? ' --allow-plugins' : ''}`;
    this.notify(this.waiting ? `Waiting for a worker. Start one with: sim worker ${flags}` : 'A worker has joined.');
  }

  private refusals(files: readonly string[]): string[] {
    return this.workers.flatMap((record) => refusalOf(record, files) ?? []);
  }
}
