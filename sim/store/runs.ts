import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError, messageOf, RunError } from '../engine/errors.js';
import { advice } from '../plan/suggest.js';
import { systemCause } from '../plan/system-errors.js';
import { MANIFEST_FILE, type Manifest, readManifest } from './manifest.js';
import { listParts, type Part } from './parts.js';

export interface StoredRun {
  readonly id: string;
  readonly path: string;
  readonly manifest: Manifest;
  readonly parts: readonly Part[];
  /** Games stored. The run is complete when these are all that its plan asks for. */
  readonly games: number;
  readonly complete: boolean;
}

/** A run folder that cannot be opened. */
export interface DamagedRun {
  readonly id: string;
  readonly path: string;
  readonly problem: string;
}

export function openRun(path: string): StoredRun {
  const manifest = readManifest(path);
  const parts = listParts(path);
  const games = parts.reduce((total, { count }) => total + count, 0);
  const stray = parts.find(
    ({ first, count }, index) => first + count > (parts[index + 1]?.first ?? manifest.plan.games),
  );
  if (stray !== undefined) throw new RunError(`${stray.file} overlaps another part, or lies outside its run`);
  if (games < manifest.totals.games) {
    throw new RunError(`${path} is damaged: the files for ${manifest.totals.games - games} of its games are missing`);
  }
  return { id: basename(path), path, manifest, parts, games, complete: games === manifest.plan.games };
}

/** Oldest first. A damaged run is listed with its problem, and does not hide the others. */
export function listRuns(dataFolder: string): (StoredRun | DamagedRun)[] {
  const runs = folderEntries(dataFolder)
    .map((id) => join(resolve(dataFolder), id))
    .filter((path) => existsSync(join(path, MANIFEST_FILE)))
    .map((path) => {
      try {
        return openRun(path);
      } catch (error) {
        return { id: basename(path), path, problem: messageOf(error) };
      }
    });
  // An id starts with the same digits as the time of creation, to the second.
  const age = (run: StoredRun | DamagedRun): string =>
    'problem' in run ? `${run.id.replace(/\D/g, '').slice(0, 14)}999` : run.manifest.created.replace(/\D/g, '');
  return runs.sort((a, b) => (age(a) < age(b) ? -1 : +(age(a) > age(b))));
}

/** Finds a run by its id, its name (the latest of that name) or the start of its id. Default: the latest. */
export function findRun(dataFolder: string, reference?: string): StoredRun {
  const runs = listRuns(dataFolder);
  if (runs.length === 0) throw new InputError(`there are no runs in ${dataFolder}; make one with "sim run"`);
  const run = reference === undefined ? runs[runs.length - 1] : lookUp(runs, reference);
  if ('problem' in run) throw new RunError(run.problem);
  return run;
}

function lookUp<Run extends StoredRun | DamagedRun>(runs: readonly Run[], reference: string): Run {
  const nameOf = (run: StoredRun | DamagedRun): string | undefined =>
    'problem' in run ? undefined : run.manifest.name;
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
