// Copies that stand in for files, so that a server keeps to a game's last good spreadsheet whatever is saved meanwhile.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { orNothing } from '../base/errors.js';

/** By absolute path. */
export type FileCopies = ReadonlyMap<string, Buffer>;

/** By absolute path. A file's stamp changes whenever it is written, replaced, made or removed. */
export type Stamps = Map<string, string>;

export function stampOf(path: string): string {
  const found = orNothing(() => statSync(path));
  return found === undefined ? 'absent' : `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}`;
}

/** Call it before reading the file, so that a write during the reading is noticed later. The first stamp is kept. */
export function stamp(stamps: Stamps, file: string): void {
  if (!stamps.has(resolve(file))) stamps.set(resolve(file), stampOf(file));
}

let copies = new Map<string, Buffer>();
/** Only while copies are being taken. */
let asked: Stamps | undefined;

/** From now on, this thread reads these in place of their files. */
export function readFromCopies(files: FileCopies): void {
  copies = new Map(files);
}

/** Copies each file that some work reads. Each that it asks for is stamped, even if it is missing or the work fails. */
export async function takeCopies<T>(stamps: Stamps, work: () => Promise<T>): Promise<[FileCopies, T]> {
  [copies, asked] = [new Map(), stamps];
  try {
    const result = await work();
    return [new Map(copies), result];
  } finally {
    asked = undefined;
  }
}

export function copyOr(file: string, read: () => Buffer): Buffer {
  if (asked !== undefined) stamp(asked, file);
  const bytes = copies.get(resolve(file)) ?? read();
  if (asked !== undefined) copies.set(resolve(file), bytes);
  return bytes;
}

export function isFileOrCopy(file: string): boolean {
  if (asked !== undefined) stamp(asked, file);
  return copies.has(resolve(file)) || existsSync(file);
}
