// The roll of workers. Every release must read and write it alike, since it is how they learn that they differ.
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { PRODUCT_VERSION } from '../../sim/plan/product.js';
import { KEPT_SECONDS, PREFIX, parsed } from './protocol.js';

/** A sorted set, scored by when each entry lapses on Redis's own clock. */
const ROLL = `${PREFIX}:workers`;

const word = z.string().regex(/^\P{Cc}{1,300}$/u);

const entrySchema = z.object({
  id: word,
  name: word,
  version: word,
  threads: z.int().min(1).max(4096),
  plugins: z.boolean(),
  /** Its round trip to Redis. */
  milliseconds: z.number().min(0),
});

export type Entry = z.infer<typeof entrySchema>;

async function secondsNow(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) + Number(microseconds) / 1e6;
}

export async function signRoll(redis: Redis, entry: Entry, seconds: number): Promise<void> {
  const now = await secondsNow(redis);
  await Promise.all([
    redis.zadd(ROLL, now + seconds, JSON.stringify(entry)),
    redis.zremrangebyscore(ROLL, '-inf', now),
    redis.expire(ROLL, KEPT_SECONDS),
  ]);
}

export function leaveRoll(redis: Redis, entry: Entry): Promise<unknown> {
  return redis.zrem(ROLL, JSON.stringify(entry));
}

export async function readRoll(redis: Redis): Promise<Entry[]> {
  const texts = await redis.zrangebyscore(ROLL, await secondsNow(redis), '+inf');
  return texts.flatMap((text) => parsed(entrySchema, text) ?? []);
}

/** Why a worker will not play a plan with these files of a designer's, if it will not. */
export function refusalOf({ name, version, plugins }: Entry, files: readonly string[]): string | undefined {
  if (version !== PRODUCT_VERSION) return `${name} has version ${version} of balancelab, not ${PRODUCT_VERSION}`;
  if (plugins || files.length === 0) return undefined;
  return `${name} will not run ${files.join(' or ')}, since it was started without --allow-plugins`;
}
