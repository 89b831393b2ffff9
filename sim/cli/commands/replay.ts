import type { Command } from 'commander';
import { listed } from '../../analysis/format.js';
import { RunError } from '../../engine/errors.js';
import { warnOfExtent } from '../extent-warning.js';
import { type CommonFlags, dataFolder, whole, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

interface ReplayFlags extends CommonFlags {
  readonly game: number;
  readonly inner?: number;
}

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('tell one stored game, blow by blow')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)')
    .requiredOption('--game <n>', "the game's number, from 0", whole('--game', 0))
    .option('--inner <k>', 'in a campaign, open the game that its story numbers [k]', whole('--inner', 0));
  withCommonFlags(command, [
    'sim replay --game 0',
    'sim replay short-cage --game 41',
    'sim replay --game 0 --inner 3',
  ]).action(replay);
}

async function replay(reference: string | undefined, flags: ReplayFlags): Promise<void> {
  const { findRun } = await import('../../store/runs.js');
  const { openInnerGame, replayGame } = await import('../../analysis/replay.js');
  const run = findRun(dataFolder(flags), reference);
  const { replayWithKeptPlugins } = await import('../../analysis/kept-replay.js');
  const result = await (run.manifest.plan.versions.plugins ? replayWithKeptPlugins : replayGame)(run, flags.game);
  const inner = flags.inner === undefined ? undefined : openInnerGame(result, flags.inner);
  await output(flags, inner ?? result, async () => {
    const { printInnerReplay, printReplay } = await import('../print/replay.js');
    return inner ? printInnerReplay(inner, run.manifest.plan) : printReplay(result, run.manifest.plan);
  });

  if (result.changes.length > 0) {
    console.error(`warning: this run's games may replay differently, since ${listed(result.changes)}`);
  }
  if (result.failure !== null) throw new RunError(`game ${flags.game} failed: ${result.failure}`);
  await warnOfExtent([run]);
  if (result.matchesStored === false) {
    const [{ column, stored, replayed }] = result.differences;
    const cause = `the game or a strategy has changed since balancelab ${run.manifest.product} made the run`;
    throw new RunError(
      `this is not the game that was stored (${column} was ${stored}, and is now ${replayed}): ${cause}`,
    );
  }
}
