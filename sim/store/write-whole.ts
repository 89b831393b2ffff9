import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** Writes under another name and then renames, so that no reader ever sees half a file. */
export function writeWhole(file: string, contents: string | Uint8Array): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, contents);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
