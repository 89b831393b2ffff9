import type { Command } from 'commander';
import { type CommonFlags, dataFolder, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('the balance report of a stored run')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)');
  withCommonFlags(command, ['sim report', 'sim report short-cage --json']).action(report);
}

async function report(reference: string | undefined, flags: CommonFlags): Promise<void> {
  const { findRun } = await import('../../store/runs.js');
  const { reportOf, tallyRun } = await import('../../analysis/report.js');
  const run = findRun(dataFolder(flags), reference);
  const result = reportOf(run, tallyRun(run));
  await output(flags, result, async () => (await import('../print/report.js')).printReport(result, flags, 'full'));
}
