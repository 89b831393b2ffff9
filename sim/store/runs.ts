// The run folders of a data folder: making, listing, finding and opening them.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf, orNothing, RunError } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import { advice } from '../base/suggestions.js';
import { systemCause } from '../base/system-errors.js';
import { UNFINISHED_ENDING } from '../files/writing.js';
import { gamesToPlay, type Stretch, stretchOf } from '../plan/shard.js';
import { commandIn, commandOn } from './advice.js';
import { PLUGINS_FOLDER } from './kept-plugins.js';
import { isLocked, LOCK_NAME } from './lock.js';
import { MANIFEST_FILE, type Manifest, NewerFormat, readManifest } from './manifest.js';
import { digestOfPlan, gamesIn, gapsIn, listParts, type Part } from './parts.js';

export const RUN_ID = /^\d{8}-\d{6}-[0-9a-f]{4}$/;

/** `20261225-101443-9f2c`: the time in UTC, so that ids sort by age, then a random part for runs started at once. */
function newId(now: Date): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

/** Makes an empty folder under an id that no other run has, and gives its path. */
export function makeRunFolder(dataFolder: string, now: Date): string {
  makeFolders(resolve(dataFolder));
  for (;;) {
    const path = join(resolve(dataFolder), newId(now));
    if (mkdirUnlessTaken(path)) return path;
  }
}

/** Node's own recursive mkdir never returns under /proc, where every attempt says that the parent is missing. */
function makeFolders(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolders(dirname(folder));
  mkdirUnlessTaken(folder);
}

function mkdirUnlessTaken(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

export interface StoredRun {
  readonly id: string;
  readonly path: string;
  readonly manifest: Manifest;
  readonly parts: readonly Part[];
  /** Games stored. The run is complete when these are all that its plan asks for, or all of its shard. */
  readonly games: number;
  readonly complete: boolean;
}

/** Why a run cannot be opened. Only one that has lost `games` can be mended, by resuming it. */
export type Damage = 'games' | 'empty' | 'newer' | 'unreadable';

/** A run folder that cannot be opened. It has a name and a time only if its manifest is sound. */
interface DamagedRun {
  readonly id: string;
  readonly path: string;
  readonly problem: string;
  readonly damage: Damage;
  readonly name?: string | undefined;
  readonly created?: string | undefined;
  /** Whether it never had a manifest or a game. */
  readonly remnant?: true;
}

export type ListedRun = StoredRun | DamagedRun;

export const nameOf = (run: ListedRun): string | undefined => ('problem' in run ? run : run.manifest).name;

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
    if (!isRun) return undefined;
    const damage = error instanceof MissingPart ? 'games' : error instanceof NewerFormat ? 'newer' : 'unreadable';
    return { id, path, problem: messageOf(error), damage, name: manifest?.name, created: manifest?.created };
  }
}

/** What a process leaves if it is killed before its first manifest. It is listed so that it can be removed. */
function remnantAt(path: string): DamagedRun | undefined {
  const id = basename(path);
  const isOurs = (name: string): boolean =>
    LOCK_NAME.test(name) || [PLUGINS_FOLDER, MANIFEST_FILE].includes(name.replace(UNFINISHED_ENDING, ''));
  const abandoned = (): boolean => readdirSync(path).every(isOurs) && !isLocked(path);
  if (!RUN_ID.test(id) || !orNothing(abandoned)) return undefined;
  const problem = `run ${id} was stopped before it stored anything; "${commandOn(path, 'rm')}" removes its folder`;
  return { id, path, problem, damage: 'empty', remnant: true };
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
  // A page asks by id many times over, and need not wait for every other run to be opened.
  const byId = reference !== undefined && RUN_ID.test(reference) && runAt(resolve(dataFolder, reference));
  if (byId) return byId;
  const runs = listRuns(dataFolder);
  if (runs.length === 0)
    throw new InputError(`there are no runs in ${dataFolder}; make one with "${commandIn(dataFolder, 'run')}"`);
  if (reference === undefined) return runs.findLast((run) => !('remnant' in run)) ?? runs[runs.length - 1];
  const exact = runs.find(({ id }) => id === reference) ?? runs.findLast((run) => nameOf(run) === reference);
  const matches = exact ? [exact] : runs.filter(({ id }) => reference !== '' && id.startsWith(reference));
  if (matches.length === 1) return matches[0];
  if (matches.length > 1)
    throw new InputError(
      `${matches.length} runs start with "${reference}"; "${commandIn(dataFolder, 'runs')}" lists them`,
    );
  const valid = [...new Set(runs.toReversed().map((run) => nameOf(run) ?? run.id))];
  throw new InputError(`unknown run ${JSON.stringify(reference)}${advice(reference, valid.slice(0, 100))}`);
}

/**
 * For a command that changes a run. Elsewhere a name means the latest run that has it, but that is too much to assume.
 */
export function theOneRun(dataFolder: string, reference: string): ListedRun {
  const run = locateRun(dataFolder, reference);
  const { length } = listRuns(dataFolder).filter((each) => nameOf(each) === reference);
  if (run.id === reference || length < 2) return run;
  const list = commandIn(dataFolder, 'runs');
  throw new InputError(`${length} runs are named ${JSON.stringify(reference)}; give an id from "${list}"`);
}

function folderEntries(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new InputError(`cannot read the data folder ${folder}: ${systemCause(error)}`);
  }
}

export class MissingPart extends RunError {}

/** Opens a run that has lost no part. What each part holds is checked when it is read. */
export function openRun(path: string): StoredRun {
  const first = openAsItIs(path);
  // A listing made while parts were being added may have the later one without the earlier.
  const run = lostGames(first) === undefined ? first : openAsItIs(path);
  const lost = lostGames(run);
  if (lost === undefined) return run;
  const games = `games ${withCommas(lost.from)} to ${withCommas(lost.to - 1)}`;
  throw new MissingPart(
    `${path} is damaged: the part for ${games} is missing; "${commandOn(path, 'resume')}" makes it again`,
  );
}

/** Opens a run even if parts are missing. */
export function openAsItIs(path: string): StoredRun {
  const manifest = readManifest(path);
  if (manifest.planDigest !== undefined && manifest.planDigest !== digestOfPlan(manifest.plan)) {
    throw new RunError(
      `${join(path, MANIFEST_FILE)} has been changed: its plan (the seed, entrants, rules and so on) is not the one ` +
        'that the games were played under; restore it, or start a new run',
    );
  }
  const parts = listParts(path);
  const { from, to } = stretchOf(manifest.plan);
  const stray = parts.findIndex(
    ({ first, count }, index) => first < from || count < 1 || first + count > (parts[index + 1]?.first ?? to),
  );
  if (stray >= 0) {
    const [{ file, first, count }, next] = parts.slice(stray);
    const fault = first + count > next?.first ? `overlaps ${basename(next.file)}` : 'lies outside its run';
    throw new RunError(`${file} ${fault}; move the file that does not belong out of the folder`);
  }
  const games = gamesIn(parts);
  return { id: basename(path), path, manifest, parts, games, complete: games === gamesToPlay(manifest.plan) };
}

/** The first games that were once stored and are no longer. Parts are written in order, so a gap is a loss. */
function lostGames({ manifest: { plan, totals }, parts }: StoredRun): Stretch | undefined {
  const { from } = stretchOf(plan);
  return gapsIn(parts, { from, to: from + totals.games })[0];
}
