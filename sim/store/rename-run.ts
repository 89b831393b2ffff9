import { lstatSync } from 'node:fs';
import { InputError, RunError } from '../base/errors.js';
import { orFailure, systemCause } from '../base/system-errors.js';
import { Lock } from './lock.js';
import { readManifest, writeManifest } from './manifest.js';
import { type ListedRun, RUN_ID } from './runs.js';

export interface Renaming {
  readonly run: string;
  readonly name: string | null;
  readonly was: string | null;
}

/**
 * Gives a run another name, or none if it is blank. The name is outside the plan and its digest, so only the manifest
 * changes, in one step and under the run's lock.
 */
export async function renameRun({ id, path }: Pick<ListedRun, 'id' | 'path'>, given: string): Promise<Renaming> {
  const name = given.trim() || undefined;
  if (/\p{Cc}/u.test(name ?? '')) throw new InputError('a name cannot hold control characters');
  if (RUN_ID.test(name ?? '')) throw new InputError('that name would be taken for the id of a run');
  if (lstatSync(path).isSymbolicLink()) throw new InputError(`${id} is a link to a run elsewhere; rename it there`);
  const failure = `cannot rename run ${id}`;
  const lock = await Lock.take(path).catch((error: unknown) => {
    throw error instanceof InputError ? error : new RunError(`${failure}: ${systemCause(error)}`);
  });
  try {
    // Whoever held the lock before may have changed it since the run was listed.
    const manifest = readManifest(path);
    orFailure(RunError, failure, () => writeManifest(path, { ...manifest, name }));
    return { run: id, name: name ?? null, was: manifest.name ?? null };
  } finally {
    lock.release();
  }
}
