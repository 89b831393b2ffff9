import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RunError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';
import { writeWhole } from '../files/writing.js';
import type { Plan } from '../plan/plan.js';
import type { Bundle } from '../plugins/plugin.js';

export const PLUGINS_FOLDER = 'plugins';
export const PLUGIN_NAME = /^[0-9a-f]{64}\.cjs$/;

const fileOf = (runFolder: string, hash: string): string => join(runFolder, PLUGINS_FOLDER, `${hash}.cjs`);

export function keepPlugins(runFolder: string, bundles: readonly Bundle[]): void {
  if (bundles.length > 0) mkdirSync(join(runFolder, PLUGINS_FOLDER));
  for (const { hash, code } of bundles) writeWhole(fileOf(runFolder, hash), code);
}

/** The code kept in a run, as text. Anyone may have written it: admit it only to replay or resume, when asked. */
export function readKeptPlugins(runFolder: string, plan: Plan): Bundle[] {
  return (plan.versions.plugins ?? []).map(({ file, hash }) => {
    const failure = `${runFolder} is damaged: cannot read its copy of ${file}`;
    return { file, hash, code: orFailure(RunError, failure, () => readFileSync(fileOf(runFolder, hash), 'utf8')) };
  });
}
