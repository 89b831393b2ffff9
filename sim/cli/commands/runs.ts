import type { Command } from 'commander';
import { listed } from '../../reports/format.js';
import type { Removal } from '../../store/remove-run.js';
import { type CommonFlags, dataFolder, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addRuns(program: Command): void {
  const command = program.command('runs').description('list the stored runs, newest first');
  withCommonFlags(command, ['sim runs', 'sim runs --json']).action(runs);
}

async function runs(flags: CommonFlags): Promise<void> {
  const { summariseRuns } = await import('../../runs/run-list.js');
  const list = summariseRuns(dataFolder(flags));
  await output(flags, list, async () => (await import('../print/runs.js')).printRuns(list, flags));
}

export function addRm(program: Command): void {
  const command = program
    .command('rm')
    .description('remove stored runs')
    .argument('<run...>', 'an id, the start of one, or a name');
  withCommonFlags(command, ['sim rm short-cage', 'sim rm 20261225-1023 20261225-1107']).action(remove);
}

async function remove(references: string[], flags: CommonFlags): Promise<void> {
  const { removeRuns } = await import('../../store/remove-run.js');
  const { showBytes } = await import('../../store/disk-space.js');
  const removed = removeRuns(dataFolder(flags), references);
  const describe = ({ run, path, bytes, link, kept }: Removal): string => {
    if (link) return `Removed the link ${run}. The run that it led to is untouched.`;
    const rest = kept.length === 0 ? '' : ` ${path} stays, as it also holds ${listed(kept)}.`;
    return `Removed run ${run} (${showBytes(bytes)}).${rest}`;
  };
  await output(flags, { removed }, () => removed.map(describe).join('\n'));
}
