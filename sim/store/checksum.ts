import { createCipheriv, createHash } from 'node:crypto';
import type { Plan } from '../plan/plan.js';

const [KEY, NONCE] = [Buffer.alloc(16), Buffer.alloc(12)];

/**
 * The first 64 bits of the bytes' GMAC, in hexadecimal. Its key is no secret, so it catches accidents, not forgery.
 * It is ten times as fast as SHA-256 and three times as fast as CRC-32, which Node 20.0 does not offer.
 */
export function checksumOf(...pieces: readonly Uint8Array[]): string {
  const mac = createCipheriv('aes-128-gcm', KEY, NONCE);
  for (const bytes of pieces) mac.setAAD(bytes);
  mac.final();
  return mac.getAuthTag().toString('hex', 0, 8);
}

/** Where a part's schema keeps the digest of the plan that it was played under. */
export const PLAN_DIGEST_KEY = 'balancelab.plan';

const digests = new WeakMap<Plan, string>();

/** Of all that gives a row its meaning. `games` and `shard` only say which rows a run has, and `games` may change. */
export function digestOfPlan(plan: Plan): string {
  const { games: _games, shard: _shard, ...meaning } = plan;
  const digest = digests.get(plan) ?? createHash('sha256').update(JSON.stringify(meaning)).digest('hex');
  digests.set(plan, digest);
  return digest;
}
