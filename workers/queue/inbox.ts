// Results wait in a list for each submitter, which expires. As a job's return value they would be kept as text in
// BullMQ's stream of events, which every submitter reads and which never expires.
import type { Redis } from 'ioredis';
import { inboxKeyOf, KEPT_SECONDS } from './protocol.js';

const LETTERS_AT_ONCE = 64;
const BLOCK_SECONDS = 0.5;

export interface Letter {
  readonly jobId: string;
  readonly parcel: Buffer;
}

export async function post(redis: Redis, submitter: string, { jobId, parcel }: Letter): Promise<void> {
  const key = inboxKeyOf(submitter);
  const letter = Buffer.concat([Buffer.from(`${jobId}\n`), parcel]);
  const outcomes = await redis.multi().rpush(key, letter).expire(key, KEPT_SECONDS).exec();
  for (const [error] of outcomes ?? []) if (error !== null) throw error;
}

/** Takes the oldest letters, or waits a moment for one. */
export async function collect(redis: Redis, submitter: string): Promise<Letter[]> {
  const key = inboxKeyOf(submitter);
  const [first, more] = await Promise.all([
    redis.blpopBuffer(key, BLOCK_SECONDS),
    redis.lpopBuffer(key, LETTERS_AT_ONCE),
  ]);
  return [...(first === null ? [] : [first[1]]), ...(more ?? [])].map((letter) => {
    const end = letter.indexOf('\n');
    return { jobId: letter.toString('utf8', 0, end), parcel: letter.subarray(end + 1) };
  });
}
