import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../engine/errors.js';
import { systemCause } from '../plan/system-errors.js';
import { writeWhole } from './write-whole.js';

/** Writes a file that a user has named, with any folders that are missing. */
export function writeNew(file: string, contents: string | Buffer, overwrite = false): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (overwrite) writeWhole(file, contents);
    else writeFileSync(file, contents, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${systemCause(error)}`);
  }
}
