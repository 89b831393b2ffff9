import { closeSync, existsSync, openSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import stubborn from 'stubborn-fs';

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
