import type { Command } from 'commander';
import { type CommonFlags, dataFolder, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addRuns(program: Command): void {
  const command = program.command('runs').description('list the stored runs, newest first');
  withCommonFlags(command, ['sim runs', 'sim runs --json']).action(runs);
}

async function runs(flags: CommonFlags): Promise<void> {
  const { summariseRuns } = await import('../../analysis/run-list.js');
  const list = summariseRuns(dataFolder(flags));
  await output(flags, list, async () => (await import('../print/runs.js')).printRuns(list, flags));
}
