// Writes files so that a failure or a crash leaves no half of one.

import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { InputError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';

/** What a file's name ends with until it is whole. */
export const UNFINISHED_ENDING = /\.\d+\.tmp$/;

export const unfinishedName = (file: string): string => `${file}.${process.pid}.tmp`;

/** A rename onto a link would replace the link, and leave the user's file as it was. */
export const behindLinks = (file: string): string => (existsSync(file) ? realpathSync(file) : file);

/** On Windows a rename fails while a reader or a virus scanner holds either file, so it is tried for some seconds. */
export const rename = (from: string, to: string): void => stubborn.retry.renameSync({ timeout: 5000 })(from, to);

function writePieces(file: string, pieces: readonly (string | Uint8Array)[]): void {
  const handle = openSync(file, 'w');
  try {
    for (const piece of pieces) writeFileSync(handle, piece);
  } finally {
    closeSync(handle);
  }
}

/** Writes under another name and then renames, so that no reader ever sees half a file. */
export function writeWhole(file: string, contents: string | Uint8Array | readonly Uint8Array[]): void {
  const temporary = unfinishedName(file);
  try {
    writePieces(temporary, [contents].flat());
    rename(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Clears up after a process that was killed while writing. Nobody else may be writing in the folder. */
export function removeUnfinishedFiles(folder: string): void {
  const ours = readdirSync(folder).filter((name) => /\.(arrow|json)\.\d+\.tmp$/.test(name));
  for (const name of ours) rmSync(join(folder, name), { force: true });
}

/** What a file gives that may be written but not replaced: it is mounted by itself, or its folder is read-only. */
const ONLY_IN_PLACE = ['EBUSY', 'EACCES', 'EROFS'];

/** Writes a file that a user has named, with any folders that are missing. A failure leaves what was there. */
export function writeNew(file: string, contents: string | Buffer, overwrite = false): void {
  orFailure(InputError, `cannot write ${file}`, () => {
    mkdirSync(dirname(file), { recursive: true });
    (overwrite ? replace : create)(file, contents);
  });
}

/** For work that is long, and would be lost if its file could not be written. */
export function refuseUnwritable(file: string): void {
  orFailure(InputError, `cannot write ${file}`, () => accessSync(dirname(file), constants.W_OK));
}

function create(file: string, contents: string | Buffer): void {
  closeSync(openSync(file, 'wx'));
  try {
    writeFileSync(file, contents);
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  }
}

function replace(file: string, contents: string | Buffer): void {
  const old = statSync(file, { throwIfNoEntry: false });
  // Such as /dev/stdout.
  if (old !== undefined && !old.isFile()) writeFileSync(file, contents);
  else {
    try {
      writeWhole(behindLinks(file), contents);
    } catch (error) {
      if (!ONLY_IN_PLACE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      writeFileSync(file, contents);
    }
  }
}
