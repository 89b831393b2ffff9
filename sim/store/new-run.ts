import { rmSync } from 'node:fs';
import { InputError } from '../engine/errors.js';
import type { Plan } from '../plan/plan.js';
import { bundlesOf } from '../plan/plugins/admitted.js';
import type { Bundle } from '../plan/plugins/plugin.js';
import { PRODUCT_VERSION } from '../plan/product.js';
import { systemCause } from '../plan/system-errors.js';
import { digestOfPlan } from './checksum.js';
import { keepPlugins } from './kept-plugins.js';
import { Lock } from './lock.js';
import { FORMAT_VERSION, type Manifest, writeManifest } from './manifest.js';
import { makeRunFolder } from './run-folder.js';

export interface NewRunOptions {
  readonly name?: string | undefined;
  readonly workers: number;
  /** For games that were played elsewhere: by which balancelab, and with what code of the designer's. */
  readonly product?: string;
  readonly bundles?: readonly Bundle[];
}

/** A run that this process alone may write to. */
export interface HeldRun {
  readonly path: string;
  readonly manifest: Manifest;
  readonly lock: Lock;
}

/** Makes a run with no games yet, or nothing at all. */
export function newRun(dataFolder: string, plan: Plan, options: NewRunOptions): HeldRun {
  const { name, workers, product = PRODUCT_VERSION, bundles = bundlesOf(plan) } = options;
  if (name !== undefined && (name.trim() === '' || /\p{Cc}/u.test(name))) {
    throw new InputError('--name must be some text, without control characters');
  }
  const now = new Date();
  const manifest: Manifest = {
    format: FORMAT_VERSION,
    product,
    name,
    created: now.toISOString(),
    status: 'running',
    totals: { games: 0, seconds: 0, workers },
    fractional: [],
    plan,
    planDigest: digestOfPlan(plan),
  };
  let path: string | undefined;
  let lock: Lock | undefined;
  try {
    path = makeRunFolder(dataFolder, now);
    lock = new Lock(path);
    keepPlugins(path, bundles);
    writeManifest(path, manifest);
    return { path, manifest, lock };
  } catch (error) {
    lock?.release();
    if (path !== undefined) rmSync(path, { recursive: true, force: true });
    throw new InputError(
      `cannot write to the data folder ${dataFolder}: ${systemCause(error)}; choose another with --data`,
    );
  }
}
