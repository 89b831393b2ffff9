import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const RUN_ID = /^\d{8}-\d{6}-[0-9a-f]{4}$/;

/** `20261225-101443-9f2c`: the time in UTC, so that ids sort by age, then a random part for runs started at once. */
function newId(now: Date): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

/** Makes an empty folder under an id that no other run has, and gives its path. */
export function makeRunFolder(dataFolder: string, now: Date): string {
  makeFolders(resolve(dataFolder));
  for (;;) {
    const path = join(resolve(dataFolder), newId(now));
    if (mkdirUnlessTaken(path)) return path;
  }
}

/** Node's own recursive mkdir never returns under /proc, where every attempt says that the parent is missing. */
function makeFolders(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolders(dirname(folder));
  mkdirUnlessTaken(folder);
}

function mkdirUnlessTaken(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
