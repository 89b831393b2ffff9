import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from './write-whole.js';

export const CHECKS_KEPT = 50;

/** Only files named as we name them are listed, or ever removed. */
const CHECK_FILE = /^(\d{8}-\d{9}-[0-9a-f]{4})\.json$/;

const folderIn = (dataFolder: string): string => join(dataFolder, 'checks');
const fileOf = (dataFolder: string, id: string): string => join(folderIn(dataFolder), `${id}.json`);

/** Ids sort by time. */
export function newCheckId(created: string): string {
  const digits = created.replace(/\D/g, '');
  return `${digits.slice(0, 8)}-${digits.slice(8)}-${crypto.randomUUID().slice(0, 4)}`;
}

/** Newest first. */
export function checkIds(dataFolder: string): string[] {
  const names = existsSync(folderIn(dataFolder)) ? readdirSync(folderIn(dataFolder)) : [];
  return names
    .flatMap((name) => CHECK_FILE.exec(name)?.[1] ?? [])
    .sort()
    .reverse();
}

/** Stores a result, and drops the oldest beyond those kept. */
export function writeCheckFile(dataFolder: string, id: string, result: object): void {
  mkdirSync(folderIn(dataFolder), { recursive: true });
  writeWhole(fileOf(dataFolder, id), `${JSON.stringify(result)}\n`);
  for (const old of checkIds(dataFolder).slice(CHECKS_KEPT)) rmSync(fileOf(dataFolder, old), { force: true });
}

export function readCheckFile(dataFolder: string, id: string): unknown {
  return JSON.parse(readFileSync(fileOf(dataFolder, id), 'utf8'));
}
