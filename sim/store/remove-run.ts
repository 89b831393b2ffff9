import { type Dirent, lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { RunError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';
import { UNFINISHED_ENDING } from '../files/writing.js';
import { PLUGIN_NAME, PLUGINS_FOLDER } from './kept-plugins.js';
import { LOCK_NAME, refuseIfLocked } from './lock.js';
import { MANIFEST_FILE } from './manifest.js';
import { PART_NAME } from './parts.js';
import { theOneRun } from './runs.js';

export interface Removal {
  readonly run: string;
  readonly path: string;
  readonly bytes: number;
  /** Whether it was only a link to a run, which is left as it is. */
  readonly link: boolean;
  /** What else was in the folder. It stays, and so does the folder. */
  readonly kept: readonly string[];
}

/** Removes all of these runs, or none if one of them is unknown, in doubt or still being played. */
export function removeRuns(dataFolder: string, references: readonly string[]): Removal[] {
  const found = references.map((reference) => theOneRun(dataFolder, reference));
  const runs = [...new Map(found.map((run) => [run.id, run])).values()];
  for (const { path } of runs) refuseIfLocked(path);
  return runs.map(({ id, path }) => ({
    run: id,
    path,
    ...orFailure(RunError, `cannot remove run ${id}`, () => removeRun(path)),
  }));
}

/** Removes the files that a run is made of, and nothing else. It follows no link. */
export function removeRun(path: string): Pick<Removal, 'bytes' | 'link' | 'kept'> {
  if (lstatSync(path).isSymbolicLink()) {
    unlinkSync(path);
    return { bytes: 0, link: true, kept: [] };
  }
  let bytes = 0;
  const removeFiles = (folder: string, isOurs: (name: string) => boolean): void => {
    for (const { name } of entriesOf(folder).filter((entry) => !entry.isDirectory())) {
      if (!isOurs(name.replace(UNFINISHED_ENDING, ''))) continue;
      bytes += lstatSync(join(folder, name)).size;
      unlinkSync(join(folder, name));
    }
    if (entriesOf(folder).length === 0) rmdirSync(folder);
  };
  const plugins = join(path, PLUGINS_FOLDER);
  if (entriesOf(path).some((entry) => entry.name === PLUGINS_FOLDER && entry.isDirectory())) {
    removeFiles(plugins, (name) => PLUGIN_NAME.test(name));
  }
  removeFiles(path, (name) => PART_NAME.test(name) || LOCK_NAME.test(name));
  // The manifest goes last, so that a removal cut short leaves a run that can be named again.
  if (exists(path)) removeFiles(path, (name) => name === MANIFEST_FILE);
  return { bytes, link: false, kept: exists(path) ? readdirSync(path) : [] };
}

const entriesOf = (folder: string): Dirent[] => readdirSync(folder, { withFileTypes: true });
const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;
