import { createCipheriv, createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RunError } from '../base/errors.js';
import { writeWhole } from '../files/writing.js';
import type { Plan } from '../plan/plan.js';
import type { Stretch } from '../plan/shard.js';
import { commandOn } from './advice.js';

/**
 * One Arrow file of a run. Its name gives its games and its checksum, so one rename stores it all, and the folder
 * needs no index to go stale.
 */
export interface Part {
  readonly file: string;
  readonly first: number;
  readonly count: number;
  readonly checksum: string;
}

export const PART_NAME = /^games-(\d+)-(\d+)-([0-9a-f]{16})\.arrow$/;

/** What every Arrow file ends with. */
export const ARROW_MAGIC = 'ARROW1';

export function writePart(folder: string, first: number, count: number, pieces: readonly Uint8Array[]): void {
  const padded = (game: number): string => String(game).padStart(12, '0');
  const name = `games-${padded(first)}-${padded(first + count - 1)}-${checksumOf(...pieces)}.arrow`;
  writeWhole(join(folder, name), pieces);
}

/** In game order. */
export function listParts(folder: string): Part[] {
  const parts = readdirSync(folder).flatMap((name) => {
    const [, first, last, checksum] = PART_NAME.exec(name) ?? [];
    return first ? { file: join(folder, name), first: +first, count: +last - +first + 1, checksum } : [];
  });
  return parts.sort((a, b) => a.first - b.first);
}

export const gamesIn = (parts: readonly Part[]): number => parts.reduce((total, { count }) => total + count, 0);

/** The games of a stretch that none of these parts holds, in order. */
export function gapsIn(parts: readonly Part[], { from, to }: Stretch): Stretch[] {
  const starts = [from, ...parts.map(({ first, count }) => first + count)];
  return starts
    .map((start, index) => ({ from: start, to: parts[index]?.first ?? to }))
    .filter((gap) => gap.from < gap.to);
}

export const CUT_SHORT = 'it is cut short, or not an Arrow file';

export class DamagedPart extends RunError {
  constructor(
    { file }: Part,
    readonly fault: string,
  ) {
    super(`${file} is damaged (${fault}); "${commandOn(dirname(file), 'resume')}" makes it again`);
  }
}

/** Reads only the end of the file, and so is quick enough for listing runs. */
export function isCutShort({ file }: Part): boolean {
  const end = Buffer.alloc(ARROW_MAGIC.length);
  let handle: number | undefined;
  try {
    handle = openSync(file, 'r');
    readSync(handle, end, 0, end.length, Math.max(0, fstatSync(handle).size - end.length));
    return end.toString('latin1') !== ARROW_MAGIC;
  } catch {
    return true;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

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

/** Where a part's record batch keeps the series and counts of its recorded games, as JSON. */
export const RECORDED_KEY = 'balancelab.recorded';

const digests = new WeakMap<Plan, string>();

/** Of all that gives a row its meaning. `games` and `shard` only say which rows a run has, and `games` may change. */
export function digestOfPlan(plan: Plan): string {
  const { games: _games, shard: _shard, ...meaning } = plan;
  const digest = digests.get(plan) ?? createHash('sha256').update(JSON.stringify(meaning)).digest('hex');
  digests.set(plan, digest);
  return digest;
}
