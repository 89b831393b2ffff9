import { withCommas } from '../../base/numbers.js';
import { lines, paragraphs, table, yellow } from '../../reports/terminal.js';
import { extentNote } from '../../runs/run-extent.js';
import type { RunSummary } from '../../runs/run-list.js';
import { type CommonFlags, dataFolder } from '../flags.js';
import { suggestion } from '../output.js';

export function printRuns(runs: readonly RunSummary[], flags: CommonFlags): string {
  if (runs.length === 0) return `There are no runs in ${dataFolder(flags)}. Make one with: ${suggestion(flags, 'run')}`;
  const rows = runs.map((run) => {
    if (run.status === 'damaged') return [run.run, run.name ?? '', '', '', '', '', '', yellow('damaged')];
    return [
      run.run,
      run.name ?? '',
      `${run.game} ${run.mode}`,
      withCommas(run.games),
      run.strategies.join(', '),
      run.ruleChanges === 0 ? 'default' : `${run.ruleChanges} changed`,
      `${run.seed}`,
      run.status === 'complete' ? extentNote(run) : yellow(extentNote(run)),
    ];
  });
  return paragraphs(
    table('lllrllrl', ['Run', 'Name', 'Game', 'Games', 'Strategies', 'Rules', 'Seed', ''], rows),
    lines(...runs.map((run) => (run.status === 'damaged' ? yellow(run.problem) : undefined))),
  );
}
