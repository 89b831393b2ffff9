import type { Command } from 'commander';
import { InputError, RunError } from '../../base/errors.js';
import { parseShard, type ShardChoice } from '../../plan/shard.js';
import { counted } from '../../reports/format.js';
import {
  addPlayerFlags,
  addPlayFlags,
  addPrecisionFlag,
  type CommonFlags,
  dataFolder,
  once,
  type PlayerFlags,
  type PlayFlags,
  type PrecisionFlags,
  requestFrom,
  withCommonFlags,
} from '../flags.js';
import { suggestion } from '../output.js';
import { printSummary, watched, withPlayers } from '../playing.js';

interface RunFlags extends CommonFlags, PlayFlags, PrecisionFlags {
  readonly name?: string;
  readonly shard?: ShardChoice;
}

export function addRun(program: Command): void {
  const command = addPlayFlags(program.command('run').description('play games, store them and summarise the balance'));
  const shardHelp = 'play only share k of n, from 1, for "sim merge"; needs --seed';
  addPrecisionFlag(command)
    .option('--shard <k/n>', shardHelp, once('--shard', parseShard))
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
    const { isStrategyUnused, resolveRequest, warnOfStalePlayers } = await import('../../plan/make-plan.js');
    const { withPrecision } = await import('../../plan/precision.js');
    const { withShard } = await import('../../plan/schedule.js');
    const { plan: whole, request } = await resolveRequest(requestFrom(game, flags));
    const plan = withShard(withPrecision(whole, flags.precision), flags.shard);
    if (isStrategyUnused(request, plan))
      console.error('warning: --strategy is not used, since every entrant names its own');
    const { runPlan } = await import('../../runs/run.js');
    await warnOfStalePlayers(plan);
    return watched(flags, plan, (options) =>
      runPlan(plan, pool, { ...options, request, name: flags.name }).catch((error: unknown) => {
        if (error !== options.signal?.reason) throw error;
      }),
    );
  });
  if (report === undefined) console.error('Interrupted while learning. Nothing was stored.');
  else await printSummary(flags, report);
}

export function addResume(program: Command): void {
  const command = program
    .command('resume')
    .description('finish a run that was cut short, and make any damaged part again')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)');
  withCommonFlags(addPlayerFlags(command), ['sim resume', 'sim resume short-cage --workers 4']).action(resume);
}

async function resume(reference: string | undefined, flags: CommonFlags & PlayerFlags): Promise<void> {
  const { locateRun } = await import('../../store/runs.js');
  const { readManifest } = await import('../../store/manifest.js');
  const run = locateRun(dataFolder(flags), reference);
  if ('remnant' in run) throw new RunError(run.problem);
  const { path } = run;
  const { plan } = readManifest(path);
  const resumed = await withPlayers(flags, async (pool) => {
    const { resumeRun } = await import('../../runs/resume.js');
    return watched(flags, plan, (options) => resumeRun(path, pool, { ...options, trusted: true }));
  });
  if (resumed === undefined)
    return console.error(`Stopped. The run can be resumed again with: ${suggestion(flags, 'resume', run.id)}`);
  const { report, added } = resumed;
  console.error(
    added === 0 && report.complete
      ? `Run ${report.run} was already complete, and its parts are sound.`
      : `Added ${counted(added, plan.description.noun)} to run ${report.run}.`,
  );
  await printSummary(flags, report);
}

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .description('join the shards of a plan into one new run')
    .argument('<folder...>', "each shard's folder, or folders that hold them")
    .option('--name <name>', "a name to find the run by (default: the shards' own)", once('--name'));
  withCommonFlags(command, ['sim merge shards', 'sim merge laptop/runs desktop/runs --name big']).action(merge);
}

async function merge(folders: string[], flags: CommonFlags & Pick<RunFlags, 'name'>): Promise<void> {
  const { mergeShards, wholePlanOf, wholeSetIn } = await import('../../runs/merge.js');
  const shards = wholeSetIn(folders);
  const report = await watched(flags, wholePlanOf(shards), (options) =>
    mergeShards(shards, { ...options, name: flags.name }),
  );
  if (report === undefined) console.error('Stopped. Nothing was merged.');
  else await printSummary(flags, report);
}
