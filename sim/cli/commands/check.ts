import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Pool } from '../../../workers/pool.js';
import { unlessStopped } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { withCommas } from '../../base/numbers.js';
import { CLEAR_LINE } from '../../base/stderr.js';
import { systemCause } from '../../base/system-errors.js';
import type { CheckResult } from '../../check/result.js';
import type { CheckPlayOptions, CheckRequest } from '../../check/suite.js';
import { EXIT } from '../failure.js';
import {
  addPlayerFlags,
  addRulesFlags,
  type CommonFlags,
  dataFolder,
  once,
  type PlayFlags,
  repeatable,
  whole,
  withCommonFlags,
} from '../flags.js';
import { output, suggestion } from '../output.js';
import { interruptibly, withPlayers } from '../playing.js';
import { learningNotice } from '../progress.js';

interface CheckFlags extends CommonFlags, Pick<PlayFlags, 'rules' | 'set' | 'games' | 'seed' | 'workers' | 'queue'> {
  readonly config?: string;
  readonly scenario?: string[];
  readonly update?: boolean;
  readonly junit?: string;
  readonly markdown?: string;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('fail if the balance has drifted from its baseline, or misses a design target')
    .argument('[game]', "only this game's scenarios")
    .option('--config <file>', 'the scenarios (default: balance.yaml, or else data/balance.yaml)', once('--config'))
    .option('--scenario <name>', 'only this scenario; repeatable', repeatable)
    .addOption(new Option('--update', 'play a new baseline instead of checking').conflicts(['junit', 'markdown']));
  const gamesHelp = "the most to play in a scenario; with --update, the baseline's";
  addRulesFlags(command)
    .option('--games <n>', gamesHelp, whole('--games', 1, LIMITS.games))
    .option('--seed <n>', 'the same seed gives the same verdict (default: a fresh one)', whole('--seed', 0));
  addPlayerFlags(command)
    .option('--junit <file>', 'also write the result as JUnit XML', once('--junit'))
    .option('--markdown <file>', 'also write the result as Markdown, for a pull request', once('--markdown'));
  withCommonFlags(command, [
    'sim check',
    'sim check wrestlefest --set bruteForce.hits=2',
    'sim check --junit balance.xml --markdown balance.md',
    'sim check --update',
  ]).action((game: string | undefined, flags: CheckFlags) => {
    const { config, scenario, rules, set, games, seed } = flags;
    return (flags.update ? update : check)({ config, game, scenarios: scenario, rules, set, games, seed }, flags);
  });
}

async function check(request: CheckRequest, flags: CheckFlags): Promise<void> {
  const result = await play(flags, async (pool, options) => {
    const { runCheck } = await import('../../check/check.js');
    const command = (...words: string[]): string => suggestion(flags, ...words);
    return runCheck(request, pool, { ...options, data: dataFolder(flags), command });
  });
  if (result === undefined) return;
  if (result.verdict !== 'pass') process.exitCode = EXIT.failed;
  await output(flags, result, async () => (await import('../print/check.js')).printCheck(result));
  await writeReports(result, flags);
}

async function update(request: CheckRequest, flags: CheckFlags): Promise<void> {
  const result = await play(flags, async (pool, options) =>
    (await import('../../check/check.js')).updateBaseline(request, pool, options),
  );
  if (result !== undefined)
    await output(flags, result, async () => (await import('../print/check.js')).printUpdate(result));
}

/** Gives nothing if interrupted. How many games it will take is not known, so progress is a count rather than a bar. */
async function play<Result extends { warnings: readonly string[] }>(
  flags: CheckFlags,
  work: (pool: Pool, options: CheckPlayOptions) => Promise<Result>,
): Promise<Result | undefined> {
  const status = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
  };
  const onProgress = (scenario: string, games: number): void => status(`${scenario}: ${withCommas(games)} played`);
  return interruptibly(async (signal) => {
    const options = { data: dataFolder(flags), signal, onProgress, onLearning: learningNotice() };
    const playing = withPlayers(flags, (pool) => work(pool, options)).finally(() => status(''));
    const result = await unlessStopped(signal, playing);
    if (result === undefined) console.error('Interrupted; nothing was written.');
    else if (flags.json) for (const warning of result.warnings) console.error(`warning: ${warning}`);
    return result;
  });
}

async function writeReports(result: CheckResult, { junit, markdown }: CheckFlags): Promise<void> {
  const { checkJunit, checkMarkdown } = await import('../print/check.js');
  const { writeNew } = await import('../../files/writing.js');
  const summary = process.env.GITHUB_STEP_SUMMARY;
  if (summary) addToSummary(summary, checkMarkdown(result));
  if (junit !== undefined) writeNew(junit, checkJunit(result), true);
  if (markdown !== undefined) writeNew(markdown, checkMarkdown(result), true);
}

function addToSummary(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, text);
  } catch (error) {
    // Nobody asked for it, so it must not change the exit status.
    console.error(`warning: cannot write ${file}: ${systemCause(error)}`);
  }
}
