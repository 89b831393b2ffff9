import { closeSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { RunError } from '../engine/errors.js';
import type { Stretch } from '../plan/shard.js';
import { checksumOf } from './checksum.js';
import { writeWhole } from './write-whole.js';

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
  writeWhole(
    join(folder, `games-${padded(first)}-${padded(first + count - 1)}-${checksumOf(...pieces)}.arrow`),
    pieces,
  );
}

/** In game order. */
export function listParts(folder: string): Part[] {
  const parts = readdirSync(folder).flatMap((name) => {
    const [, first, last, checksum] = PART_NAME.exec(name) ?? [];
    return first === undefined
      ? []
      : [{ file: join(folder, name), first: +first, count: +last - +first + 1, checksum }];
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
    super(`${file} is damaged (${fault}); "sim resume ${basename(dirname(file))}" makes it again`);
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
