import { closeSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../engine/errors.js';
import { systemCause } from '../plan/system-errors.js';
import { behindLinks, writeWhole } from './write-whole.js';

/** What a file gives that may be written but not replaced: it is mounted by itself, or its folder is read-only. */
const ONLY_IN_PLACE = ['EBUSY', 'EACCES', 'EROFS'];

/** Writes a file that a user has named, with any folders that are missing. A failure leaves what was there. */
export function writeNew(file: string, contents: string | Buffer, overwrite = false): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (overwrite) replace(file, contents);
    else create(file, contents);
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${systemCause(error)}`);
  }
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
