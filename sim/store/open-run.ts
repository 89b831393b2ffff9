import { basename, join } from 'node:path';
import { RunError } from '../engine/errors.js';
import { withCommas } from '../plan/numbers.js';
import { gamesToPlay, type Stretch, stretchOf } from '../plan/shard.js';
import { digestOfPlan } from './checksum.js';
import { MANIFEST_FILE, type Manifest, readManifest } from './manifest.js';
import { gamesIn, gapsIn, listParts, type Part } from './parts.js';

export interface StoredRun {
  readonly id: string;
  readonly path: string;
  readonly manifest: Manifest;
  readonly parts: readonly Part[];
  /** Games stored. The run is complete when these are all that its plan asks for, or all of its shard. */
  readonly games: number;
  readonly complete: boolean;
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
  throw new MissingPart(`${path} is damaged: the part for ${games} is missing; "sim resume ${run.id}" makes it again`);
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
