import type { Command } from 'commander';
import { InputError, unlessStopped } from '../../base/errors.js';
import { addPlayFlags, type CommonFlags, dataFolder, type PlayFlags, requestFrom, withCommonFlags } from '../flags.js';
import { output } from '../output.js';
import { interruptibly } from '../playing.js';
import { type Progress, startProgress } from '../progress.js';

/** They are still read, so that the refusal can say why. */
const ONLY_FOR_SIMULATIONS = ['--games', '--step-limit', '--queue'];

export function addSolve(program: Command): void {
  const command = addPlayFlags(
    program.command('solve').description('work out exact odds and perfect play; the default strategy is "optimal"'),
  );
  for (const option of command.options) if (ONLY_FOR_SIMULATIONS.includes(option.long ?? '')) option.hideHelp();
  withCommonFlags(command, [
    'sim solve --entrant "Amazing Grace" --entrant Bludgeon',
    'sim solve --entrant Bludgeon --against "Crazy Joe,strategy=flyer" --strategy steady --mode cage',
    'sim solve --set timeLimit=20',
  ]).action(solve);
}

async function solve(game: string | undefined, flags: CommonFlags & PlayFlags): Promise<void> {
  if (flags.queue !== undefined) throw new InputError('--queue: exact odds are worked out on this machine alone');
  const { withSolvingPool } = await import('../../../workers/pool.js');
  const odds = await withSolvingPool(flags.workers, async (pool) => {
    const { planToSolve, solvePlan } = await import('../../runs/solve.js');
    const plan = await planToSolve(requestFrom(game, flags));
    let progress: Promise<Progress> | undefined;
    const onProgress = (solved: number, total: number): void => {
      progress ??= startProgress(total, ['matchup', 'matchups']);
      progress.then((bar) => bar.update(solved));
    };
    return interruptibly((signal) =>
      unlessStopped(signal, solvePlan(plan, pool, { data: dataFolder(flags), signal, onProgress })),
    ).finally(async () => (await progress)?.stop());
  });
  if (odds === undefined) console.error('Interrupted. The matchups solved so far are in the cache.');
  else await output(flags, odds, async () => (await import('../print/solve.js')).printOdds(odds));
}
