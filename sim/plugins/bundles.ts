// The code that this thread may run. A plan names code by hash alone, so no plan, whoever wrote it, can bring any in.
import { createHash } from 'node:crypto';
import { InputError, RunError } from '../base/errors.js';
import type { Bundle, Plugin } from './plugin.js';

const admitted = new Map<string, string>();

export const hashOf = (code: string): string => createHash('sha256').update(code).digest('hex');

export function refuseAltered({ file, hash, code }: Bundle): void {
  if (hashOf(code) !== hash) throw new RunError(`the copy of ${file} has been altered, so it is not run`);
}

/** Call it only for code that the user has asked to run. */
export function admit(bundles: readonly Bundle[]): void {
  for (const bundle of bundles) {
    if (admitted.has(bundle.hash)) continue;
    refuseAltered(bundle);
    admitted.set(bundle.hash, bundle.code);
  }
}

export function bundleOf({ file, hash }: Plugin): Bundle {
  const code = admitted.get(hash);
  if (code !== undefined) return { file, hash, code };
  throw new InputError(
    `this needs ${file} as it was when the run was made; name that with --plugin, ` +
      'or use "sim replay" or "sim resume", which alone run the copy kept in a run',
  );
}

/** The code to carry beside a plan. */
export function bundlesOf({ versions }: { readonly versions: { readonly plugins?: readonly Plugin[] } }): Bundle[] {
  return (versions.plugins ?? []).map(bundleOf);
}
