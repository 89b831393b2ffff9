import type { Command } from 'commander';
import { InputError } from '../../engine/errors.js';
import { parseShard, type ShardChoice } from '../../plan/shard.js';
import { addPlayFlags, type CommonFlags, once, type PlayFlags, requestFrom, withCommonFlags } from '../flags.js';
import { withPlayers } from '../players.js';
import { addPrecisionFlag, type PrecisionFlags } from '../precision-flag.js';
import { printSummary, watched } from '../recording.js';

interface RunFlags extends CommonFlags, PlayFlags, PrecisionFlags {
  readonly name?: string;
  readonly shard?: ShardChoice;
}

export function addRun(program: Command): void {
  const command = addPlayFlags(program.command('run').description('play games, store them and summarise the balance'));
  addPrecisionFlag(command)
    .option(
      '--shard <k/n>',
      'play only share k of n, from 1, for "sim merge"; needs --seed',
      once('--shard', parseShard),
    )
    .option('--name <name>', 'a name to find the run by', once('--name'));
  withCommonFlags(command, [
    'sim run --games 1e6',
    'sim run --precision 0.5%',
    'sim run --entrant Bludgeon --entrant "Ace,speed=3,strength=0,stamina=1" --seed 1',
    'sim run --mode cage --set cage.hits=40 --name short-cage',
    'sim run --games 1e8 --seed 1 --shard 3/8',
  ]).action(run);
}

async function run(game: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.shard && flags.seed === undefined) throw new InputError('--shard needs --seed, the same for every shard');
  if (flags.shard && flags.precision !== undefined) {
    throw new InputError('--shard cannot go with --precision, since no shard sees all the games; use --games');
  }
  // The pool comes first, so that the workers start up while the plan is made.
  const report = await withPlayers(flags, async (pool) => {
    const { makePlan } = await import('../../plan/make-plan.js');
    const { withPrecision } = await import('../../plan/precision.js');
    const { withShard } = await import('../../plan/sharding.js');
    const plan = withShard(withPrecision(await makePlan(requestFrom(game, flags)), flags.precision), flags.shard);
    if (
      flags.strategy &&
      plan.entrants.every(({ against, strategy }) => against || !flags.strategy?.includes(strategy))
    ) {
      console.error('warning: --strategy is not used, since every entrant names its own');
    }
    const { runPlan } = await import('../../analysis/run.js');
    return watched(flags, plan, (options) => runPlan(plan, pool, { ...options, name: flags.name }));
  });
  await printSummary(flags, report);
}
