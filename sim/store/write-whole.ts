import { closeSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What a file's name ends with until it is whole. */
export const UNFINISHED_ENDING = /\.\d+\.tmp$/;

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
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writePieces(temporary, [contents].flat());
    renameSync(temporary, file);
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
