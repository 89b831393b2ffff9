import type { Command } from 'commander';
import { type CommonFlags, once, withCommonFlags } from '../flags.js';
import { printSummary, watched } from '../recording.js';

interface MergeFlags extends CommonFlags {
  readonly name?: string;
}

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .description('join the shards of a plan into one new run')
    .argument('<folder...>', "each shard's folder, or folders that hold them")
    .option('--name <name>', "a name to find the run by (default: the shards' own)", once('--name'));
  withCommonFlags(command, ['sim merge shards', 'sim merge laptop/runs desktop/runs --name big']).action(merge);
}

async function merge(folders: string[], flags: MergeFlags): Promise<void> {
  const { wholeSetIn } = await import('../../analysis/shard-set.js');
  const shards = wholeSetIn(folders);
  const { mergeShards, wholePlanOf } = await import('../../analysis/merge.js');
  const report = await watched(flags, wholePlanOf(shards), (options) =>
    mergeShards(shards, { ...options, name: flags.name }),
  );
  if (report === undefined) console.error('Stopped. Nothing was merged.');
  else await printSummary(flags, report);
}
