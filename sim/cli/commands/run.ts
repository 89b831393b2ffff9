import type { Command } from 'commander';
import {
  addPlayFlags,
  type CommonFlags,
  dataFolder,
  once,
  type PlayFlags,
  requestFrom,
  withCommonFlags,
} from '../flags.js';
import { interruptibly } from '../interrupt.js';
import { output } from '../output.js';
import { withPlayers } from '../players.js';
import { addPrecisionFlag, type PrecisionFlags } from '../precision-flag.js';
import { startProgress } from '../progress.js';

interface RunFlags extends CommonFlags, PlayFlags, PrecisionFlags {
  readonly name?: string;
}

export function addRun(program: Command): void {
  const command = addPlayFlags(program.command('run').description('play games, store them and summarise the balance'));
  addPrecisionFlag(command).option('--name <name>', 'a name to find the run by', once('--name'));
  withCommonFlags(command, [
    'sim run --games 1e6',
    'sim run --precision 0.5%',
    'sim run --entrant Bludgeon --entrant "Ace,speed=3,strength=0,stamina=1" --seed 1',
    'sim run --mode cage --set cage.hits=40 --name short-cage',
  ]).action(run);
}

async function run(game: string | undefined, flags: RunFlags): Promise<void> {
  // The pool comes first, so that the workers start up while the plan is made.
  const report = await withPlayers(flags, async (pool) => {
    const { makePlan } = await import('../../plan/make-plan.js');
    const { withPrecision } = await import('../../plan/precision.js');
    const plan = withPrecision(await makePlan(requestFrom(game, flags)), flags.precision);
    if (
      flags.strategy &&
      plan.entrants.every(({ against, strategy }) => against || !flags.strategy?.includes(strategy))
    ) {
      console.error('warning: --strategy is not used, since every entrant names its own');
    }
    const { runPlan } = await import('../../analysis/run.js');
    const progress = await startProgress(plan.games, plan.description.noun);
    const options = { data: dataFolder(flags), name: flags.name, onProgress: progress.update };
    return interruptibly((signal) => runPlan(plan, pool, { ...options, signal })).finally(progress.stop);
  });
  if (flags.json) for (const warning of report.warnings) console.error(`warning: ${warning}`);
  await output(flags, report, async () => (await import('../print/report.js')).printReport(report, flags, 'summary'));
}
