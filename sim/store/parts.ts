import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** One Arrow file of a run. Its name says which games it holds, so the folder needs no index to go stale. */
export interface Part {
  readonly file: string;
  readonly first: number;
  readonly count: number;
}

const PART_NAME = /^games-(\d+)-(\d+)\.arrow$/;

export function partFile(folder: string, first: number, count: number): string {
  const padded = (game: number): string => String(game).padStart(12, '0');
  return join(folder, `games-${padded(first)}-${padded(first + count - 1)}.arrow`);
}

/** In game order. */
export function listParts(folder: string): Part[] {
  const parts = readdirSync(folder).flatMap((name) => {
    const [, first, last] = PART_NAME.exec(name) ?? [];
    return first === undefined ? [] : [{ file: join(folder, name), first: +first, count: +last - +first + 1 }];
  });
  return parts.sort((a, b) => a.first - b.first);
}
