// From a designer's files to an edition. The server only compiles them; they run in a process that it can end.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { InputError, orNothing, RunError } from '../../../sim/base/errors.js';
import { catalogue } from '../../../sim/catalogue/games.js';
import { type Stamps, stamp } from '../../../sim/files/file-copies.js';
import { hashOf } from '../../../sim/plugins/bundles.js';
import type { Bundle } from '../../../sim/plugins/plugin.js';
import { TaskRunner } from '../task-runner.js';
import type { Edition } from './edition.js';

/** Long enough for the watchdog, which can name the file that hangs, to speak first. */
const READING_SECONDS = 60;

interface Reading {
  /** Is given each file on which the outcome depends, whether or not the reading fails. */
  readonly stamps: Stamps;
  readonly thorough: boolean;
  readonly abandon?: AbortSignal;
}

export async function readEdition(files: readonly string[], { stamps, thorough, abandon }: Reading): Promise<Edition> {
  const [id, sources] = [randomUUID(), new Map<string, string>()];
  if (files.length === 0) return { id, sources, plugins: [], copies: new Map(), games: await catalogue(), own: [] };

  const bundles: Bundle[] = [];
  for (const file of files) bundles.push(await compile(file, stamps, sources));
  abandon?.throwIfAborted();
  const runner = new TaskRunner({ atOnce: 1, whenBusy: 'the files are being read already' });
  const options = { seconds: READING_SECONDS, abandon };
  const { stamps: ofData, ...trial } = await runner.run('tryEdition', [bundles, thorough], options);
  for (const [file, asRead] of ofData) if (!stamps.has(file)) stamps.set(file, asRead);
  if ('failure' in trial) throw new (trial.badInput ? InputError : RunError)(trial.failure);
  return { id, sources, ...trial };
}

async function compile(file: string, stamps: Stamps, sources: Map<string, string>): Promise<Bundle> {
  const { bundleFile } = await import('../../../sim/plugins/compile-file.js');
  const searched: Stamps = new Map();
  const onSource = (source: string): void => {
    // A library may have hundreds of files, and nobody edits them.
    if (source.includes(`${sep}node_modules${sep}`) && source !== resolve(file)) return;
    stamp(stamps, source);
    sources.set(source, orNothing(() => hashOf(readFileSync(source, 'latin1'))) ?? '');
  };
  try {
    return await bundleFile(file, { onSource, onSearch: (folder) => stamp(searched, folder) });
  } catch (error) {
    // An import may be of a file that is yet to be made, and then only its folder can tell.
    for (const [folder, asSearched] of searched) stamps.set(folder, asSearched);
    throw error;
  }
}
