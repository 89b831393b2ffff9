import { type Command, Option } from 'commander';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { onNote } from '../base/notes.js';
import { parsePrecision, parseWhole } from '../base/numbers.js';
import type { PlayRequest } from '../plan/plan.js';
import { DEFAULT_DATA } from '../store/advice.js';
import { warnAtOnce } from './progress.js';

export interface CommonFlags {
  readonly json?: boolean;
  readonly data?: string;
}

export interface RulesFlags {
  readonly rules?: string[];
  readonly set?: string[];
}

/** Who plays the games. */
export interface PlayerFlags {
  readonly workers?: number;
  /** It may hold a password: print or store it only through `withoutPassword`. */
  readonly queue?: string;
  readonly strict?: boolean;
}

export interface PlayFlags
  extends RulesFlags,
    PlayerFlags,
    Pick<PlayRequest, 'mode' | 'games' | 'roster' | 'sample' | 'seats' | 'seed' | 'stepLimit'> {
  readonly entrant?: string[];
  readonly against?: string[];
  readonly strategy?: string[];
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A second value would silently replace the first, so it is refused. */
export function once<T = string>(flag: string, read: (text: string) => T = (text) => text as T) {
  return (text: string, earlier: T | undefined): T => {
    if (earlier !== undefined) throw new InputError(`${flag} is given twice`);
    if (text === '') throw new InputError(`${flag} is empty`);
    return read(text);
  };
}

export function whole(flag: string, min: number, max: number = Number.MAX_SAFE_INTEGER) {
  return once(flag, (text) => parseWhole(flag, text, min, max));
}

export const dataFolder = ({ data = DEFAULT_DATA }: CommonFlags): string => data;

/** Arguments are echoed in reports and in the commands that we suggest, where a terminal would obey these. */
function refuseControlCharacters(words: readonly string[]): void {
  words.forEach((word, place) => {
    const [control] = /[^\P{Cc}\t\n]/u.exec(word.replace(/\r$/gm, '')) ?? [];
    if (control === undefined) return;
    const [flag = `argument ${place + 1}`] = /^--[\w-]+/.exec(word) ?? /^--[\w-]+$/.exec(words[place - 1]) ?? [];
    const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    throw new InputError(`${flag} cannot hold the control character U+${code}`);
  });
}

/** Adds a command with the flags that all of them take. Call it last, so that its own flags come first in `--help`. */
export function withCommonFlags(command: Command, examples: readonly string[]): Command {
  return command
    .hook('preAction', () => {
      refuseControlCharacters(process.argv.slice(2));
      onNote(warnAtOnce);
    })
    .option('--json', 'print one JSON document')
    .option('--data <dir>', `the folder of runs (default: ${DEFAULT_DATA})`, once('--data'))
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

export function addRulesFlags(command: Command): Command {
  return command
    .option(
      '--rules <file|variant>',
      'lay these rules (YAML, JSON, CSV or a workbook[#Sheet]) over the defaults; repeatable',
      repeatable,
    )
    .option('--set <key=value>', 'change one rules value, after all --rules; repeatable', repeatable);
}

export function addWorkersFlag(command: Command): Command {
  const help = 'threads to play on (default: the available cores)';
  return command.option('--workers <n>', help, whole('--workers', 1, LIMITS.workers));
}

/** The flags that `withPlayers` reads. */
export function addPlayerFlags(command: Command): Command {
  const help = 'play on the machines that run "sim worker" with this redis:// URL';
  return addStrictFlag(addWorkersFlag(command).option('--queue <url>', help, once('--queue')));
}

export function addStrictFlag(command: Command): Command {
  return command.option('--strict', 'guard every game of your own game or strategy, not a sample; slower');
}

/** The flags that mean the same wherever a command plays games. */
export function addPlayFlags(command: Command): Command {
  command
    .argument('[game]', 'a name from "sim games" (default: the first), or the path of your own')
    .option('--mode <mode>', "the kind of match (default: the game's first)", once('--mode'))
    .option('--games <n>', 'the total over all matchups: 1e6, 250k, 1,000,000', whole('--games', 1, LIMITS.games))
    .option(
      '--entrant <spec>',
      'a roster name, or [name,]key=value,… with + between team-mates; repeatable',
      repeatable,
    )
    .option(
      '--roster <file>',
      'entrants from YAML, JSON, CSV or a workbook[#Sheet]; "builtin" is the game\'s own',
      once('--roster'),
    )
    .option('--sample <n>', 'add this many legal builds, drawn evenly', whole('--sample', 1, LIMITS.entrants))
    .option('--against <spec>', 'each entrant meets these, not the other entrants; repeatable', repeatable)
    .option('--strategy <name|file>', 'for entrants that name none; repeated, each plays with each', repeatable)
    .option('--seats <n>', 'sides in a game, for modes with a choice', whole('--seats', 1, LIMITS.entrants));
  addRulesFlags(command)
    .option('--seed <n>', 'the same seed gives the same games (default: a fresh one)', whole('--seed', 0))
    .option(
      '--step-limit <n>',
      'steps after which a game counts as unfinished',
      whole('--step-limit', 1, LIMITS.steps),
    );
  return addPlayerFlags(command);
}

export function requestFrom(game: string | undefined, flags: PlayFlags): PlayRequest {
  const { mode, games, roster, sample, against, seats, rules, set, seed, stepLimit } = flags;
  return {
    game,
    mode,
    games,
    entrants: flags.entrant,
    roster,
    sample,
    against,
    strategies: flags.strategy,
    seats,
    rules,
    set,
    seed,
    stepLimit,
  };
}

export interface PrecisionFlags {
  /** A half-width, as a share. */
  readonly precision?: number;
}

/** Adds `--precision` to a command that has `--games`. `what` is the intervals that it is about. */
export function addPrecisionFlag(command: Command, what = "every entrant's 95% interval"): Command {
  return command.addOption(
    new Option('--precision <percent>', `in place of --games: play until ${what} is within ± this, such as 0.5%`)
      .argParser(once('--precision', (text) => parsePrecision('--precision', text)))
      .conflicts('games'),
  );
}
