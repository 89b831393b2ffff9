import { setImmediate as breathe } from 'node:timers/promises';
import { layoutOf } from '../plan/columns.js';
import type { Plan } from '../plan/plan.js';
import { refuseAltered } from '../plan/plugins/admitted.js';
import { readBatches } from '../store/arrow-read.js';
import { spaceWarning } from '../store/disk-space.js';
import { readKeptPlugins } from '../store/kept-plugins.js';
import { removeRun } from '../store/remove-run.js';
import { RunWriter } from '../store/run-writer.js';
import { type Report, reportOf } from './report.js';
import type { RunOptions } from './run.js';
import type { ShardRun } from './shard-set.js';
import { Tally } from './tally.js';

/** It has only the columns that all the shards have. */
export function wholePlanOf(shards: readonly ShardRun[]): Plan {
  const measures = ({ manifest }: ShardRun): number => manifest.plan.description.seatMeasures.length;
  const { shard: _shard, ...plan } = shards.reduce((a, b) => (measures(b) < measures(a) ? b : a)).manifest.plan;
  return plan;
}

/**
 * Copies a whole set of shards into a new run, checking every part on the way. Their plugins are copied, never run.
 * If it fails it leaves no run; if it is stopped, it also gives nothing.
 */
export async function mergeShards(shards: readonly ShardRun[], options: RunOptions): Promise<Report | undefined> {
  const { data, signal, onProgress, onWarning } = options;
  const [{ path, manifest }] = shards;
  const plan = wholePlanOf(shards);
  const bundles = readKeptPlugins(path, plan);
  for (const bundle of bundles) refuseAltered(bundle);
  const sumOf = (key: 'seconds' | 'workers'): number =>
    shards.reduce((sum, each) => sum + each.manifest.totals[key], 0);
  const sharedName = shards.every((each) => each.manifest.name === manifest.name) ? manifest.name : undefined;
  const name = options.name ?? sharedName;
  const writer = RunWriter.create(data, plan, { name, workers: sumOf('workers'), product: manifest.product, bundles });
  const [tally, names] = [new Tally(plan), layoutOf(plan).map((column) => column.name)];
  try {
    const warning = spaceWarning(writer.path, plan, plan.games);
    if (warning !== undefined) onWarning?.(warning);
    for (const shard of shards) {
      for (const batch of readBatches(shard)) {
        writer.append({ ...batch, columns: Object.fromEntries(names.map((name) => [name, batch.columns[name]])) });
        tally.add(batch);
        onProgress?.(tally.games);
        await breathe();
        signal?.throwIfAborted();
      }
    }
    return reportOf(writer.finish('complete', sumOf('seconds')), tally);
  } catch (error) {
    writer.abandon();
    removeRun(writer.path);
    if (signal?.aborted) return undefined;
    throw error;
  }
}
