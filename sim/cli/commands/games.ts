import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { addRulesFlags, type CommonFlags, once, type RulesFlags, withCommonFlags } from '../flags.js';
import { output, suggestion } from '../output.js';

export function addGames(program: Command): void {
  const command = program
    .command('games')
    .description('list the games, with their modes, stats, rosters and strategies')
    .argument('[game]', 'only this game');
  withCommonFlags(command, ['sim games', 'sim games --json']).action(games);
}

async function games(game: string | undefined, flags: CommonFlags): Promise<void> {
  const { catalogue } = await import('../../catalogue/games.js');
  const entries = await catalogue(game === undefined ? undefined : [game]);
  await output(flags, entries, async () => (await import('../print/games.js')).printGames(entries));
}

interface Flags extends CommonFlags, RulesFlags {
  readonly out?: string;
  readonly table?: string;
  readonly force?: boolean;
}

export function addRules(program: Command): void {
  const command = program
    .command('rules')
    .description("the rules in force, with each value's origin")
    .argument('[game]', '"sim games" lists them, and the first is the default');
  addRulesFlags(command)
    .option('--out <file>', 'write them for --rules, as .xlsx, .csv, .tsv, .yaml or .json', once('--out'))
    .option('--table <key>', 'write only this table, in a spreadsheet format', once('--table'))
    .option('--force', 'overwrite the file');
  withCommonFlags(command, [
    'sim rules',
    'sim rules --set bruteForce.hits=2 --json',
    'sim rules --out house.xlsx',
    'sim rules --table pin --out pin.csv',
  ]).action((game, flags) => (flags.out === undefined ? show(game, flags) : write(game, flags.out, flags)));
}

async function show(game: string | undefined, flags: Flags): Promise<void> {
  if (flags.table !== undefined || flags.force)
    throw new InputError(`--${flags.force ? 'force' : 'table'} needs --out`);
  const { rulesSheet } = await import('../../catalogue/rules.js');
  const sheet = await rulesSheet({ game, rules: flags.rules, set: flags.set });
  await output(flags, sheet, async () => (await import('../print/games.js')).printRules(sheet));
}

async function write(game: string | undefined, file: string, flags: Flags): Promise<void> {
  const { isSheetFile } = await import('../../files/sheets/sheet.js');
  if (flags.table !== undefined && !isSheetFile(file)) throw new InputError('--table is for .xlsx, .csv and .tsv');
  if (existsSync(file) && !flags.force) throw new InputError(`${file} already exists; add --force to overwrite it`);
  const { contentsFor, rulesStarter } = await import('../../catalogue/starters.js');
  const { writeNew } = await import('../../files/writing.js');
  const starter = await rulesStarter({ game, rules: flags.rules, set: flags.set }, flags.table);
  writeNew(file, await contentsFor(file, starter), flags.force);
  const next = suggestion(flags, 'run', ...(game === undefined ? [] : [game]), '--rules', file);
  await output(flags, { file, next }, () => `Wrote ${file}. Edit it, then run: ${next}`);
}
