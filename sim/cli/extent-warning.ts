import type { StoredRun } from '../store/runs.js';

/** Warns of each run that is incomplete, or only a shard. */
export async function warnOfExtent(runs: readonly StoredRun[]): Promise<void> {
  const { storedExtentWarnings } = await import('../analysis/extent.js');
  for (const warning of runs.flatMap(storedExtentWarnings)) console.error(`warning: ${warning}`);
}
