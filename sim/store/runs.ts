import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError, messageOf, RunError } from '../engine/errors.js';
import { advice } from '../plan/suggest.js';
import { systemCause } from '../plan/system-errors.js';
import { PLUGINS_FOLDER } from './kept-plugins.js';
import { isLocked, LOCK_NAME } from './lock.js';
import { MANIFEST_FILE, readManifest } from './manifest.js';
import { openRun, type StoredRun } from './open-run.js';
import { listParts } from './parts.js';
import { RUN_ID } from './run-folder.js';
import { UNFINISHED_ENDING } from './write-whole.js';

export { openRun, type StoredRun };

/** A run folder that cannot be opened. It has a name and a time only if its manifest is sound. */
export interface DamagedRun {
  readonly id: string;
  readonly path: string;
  readonly problem: string;
  readonly name?: string | undefined;
  readonly created?: string | undefined;
  /** Whether it never had a manifest or a game. */
  readonly remnant?: true;
}

export type ListedRun = StoredRun | DamagedRun;

export const nameOf = (run: ListedRun): string | undefined => ('problem' in run ? run : run.manifest).name;

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The run in a folder, sound or not. Other programs have a manifest.json too, so that alone makes no run. */
export function runAt(path: string): ListedRun | undefined {
  try {
    return openRun(path);
  } catch (error) {
    const id = basename(path);
    const manifest = orNothing(() => readManifest(path));
    const isRun =
      manifest !== undefined ||
      (RUN_ID.test(id) && existsSync(join(path, MANIFEST_FILE))) ||
      orNothing(() => listParts(path)[0]) !== undefined;
    return isRun
      ? { id, path, problem: messageOf(error), name: manifest?.name, created: manifest?.created }
      : undefined;
  }
}

/** What a process leaves if it is killed before its first manifest. It is listed so that it can be removed. */
function remnantAt(path: string): DamagedRun | undefined {
  const id = basename(path);
  const isOurs = (name: string): boolean =>
    LOCK_NAME.test(name) || [PLUGINS_FOLDER, MANIFEST_FILE].includes(name.replace(UNFINISHED_ENDING, ''));
  const abandoned = (): boolean => readdirSync(path).every(isOurs) && !isLocked(path);
  if (!RUN_ID.test(id) || !orNothing(abandoned)) return undefined;
  const problem = `run ${id} was stopped before it stored anything; "sim rm ${id}" removes its folder`;
  return { id, path, problem, remnant: true };
}

/** Oldest first. A damaged run is listed with its problem, and does not hide the others. */
export function listRuns(dataFolder: string): ListedRun[] {
  const paths = folderEntries(dataFolder).map((id) => join(resolve(dataFolder), id));
  const runs = paths.flatMap((path) => runAt(path) ?? remnantAt(path) ?? []);
  // An id starts with the same digits as the time of creation, to the second.
  const age = (run: ListedRun): string =>
    ('problem' in run ? run : run.manifest).created?.replace(/\D/g, '') ??
    `${run.id.replace(/\D/g, '').slice(0, 14)}999`;
  return runs.sort((a, b) => (age(a) < age(b) ? -1 : +(age(a) > age(b))));
}

/** Finds a run by its id, its name (the latest of that name) or the start of its id. Default: the latest. */
export function findRun(dataFolder: string, reference?: string): StoredRun {
  return soundRun(locateRun(dataFolder, reference));
}

export function soundRun(run: ListedRun): StoredRun {
  if ('problem' in run) throw new RunError(run.problem);
  return run;
}

/** As `findRun`, but a damaged run will do. */
export function locateRun(dataFolder: string, reference?: string): ListedRun {
  const runs = listRuns(dataFolder);
  if (runs.length === 0) throw new InputError(`there are no runs in ${dataFolder}; make one with "sim run"`);
  if (reference === undefined) return runs.findLast((run) => !('remnant' in run)) ?? runs[runs.length - 1];
  const exact = runs.find(({ id }) => id === reference) ?? runs.findLast((run) => nameOf(run) === reference);
  const matches = exact ? [exact] : runs.filter(({ id }) => reference !== '' && id.startsWith(reference));
  if (matches.length === 1) return matches[0];
  if (matches.length > 1)
    throw new InputError(`${matches.length} runs start with "${reference}"; "sim runs" lists them`);
  const valid = [...new Set(runs.toReversed().map((run) => nameOf(run) ?? run.id))];
  throw new InputError(`unknown run ${JSON.stringify(reference)}${advice(reference, valid.slice(0, 100))}`);
}

function folderEntries(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new InputError(`cannot read the data folder ${folder}: ${systemCause(error)}`);
  }
}
