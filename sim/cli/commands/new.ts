import { readFile, rm } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { Command } from 'commander';
import { InputError, refuse } from '../../base/errors.js';
import { PACKAGE_ROOT } from '../../base/product.js';
import { CODE_FILE } from '../../plugins/plugin.js';
import { type CommonFlags, once, withCommonFlags } from '../flags.js';
import { output, suggestion } from '../output.js';

interface NewFlags extends CommonFlags {
  readonly game?: string;
  readonly mode?: string;
  readonly cards?: boolean;
}

interface Starter {
  readonly description: string;
  /** Where it goes unless the user says. */
  readonly file: string;
  contents(file: string, flags: NewFlags): Promise<string | Buffer>;
  /** The words of the command to run next. */
  next(file: string, flags: NewFlags): string[];
}

const example = (name: string) => (): Promise<string> =>
  readFile(join(PACKAGE_ROOT, 'examples', 'starters', name), 'utf8');

const STARTERS: Readonly<Record<string, Starter>> = {
  game: {
    description: 'a small game of your own',
    file: 'mygame.ts',
    contents: example('game.ts'),
    next: (file) => ['run', file],
  },
  strategy: {
    description: 'a strategy of your own',
    file: 'mine.ts',
    contents: example('strategy.ts'),
    next: (file) => ['run', '--strategy', file, '--strategy', 'random'],
  },
  check: {
    description: 'scenarios for "sim check"',
    file: 'balance.yaml',
    contents: async () => (await import('../../check/config.js')).starterConfig(),
    next: (file) => ['check', ...(file === STARTERS.check.file ? [] : ['--config', file]), '--update'],
  },
  roster: {
    description: "a game's entrants (also as .tsv, .xlsx, .yaml or .json)",
    file: 'roster.csv',
    async contents(file, { game, mode }) {
      if (extname(file) === '' || CODE_FILE.test(file))
        refuse(file, 'name a file such as roster.csv, and give the game with --game');
      const { rosterStarter } = await import('../../catalogue/roster-starter.js');
      const { contentsFor } = await import('../../catalogue/starters.js');
      return contentsFor(file, await rosterStarter({ game, mode }));
    },
    next(file, { game, mode }) {
      const played = [...(game ? [game] : []), ...(mode ? ['--mode', mode] : [])];
      return ['run', ...played, '--roster', file];
    },
  },
};

export function addNew(program: Command): void {
  const kinds = Object.entries(STARTERS).map(([kind, { description, file }]) => `${kind}: ${description}, in ${file}`);
  const command = program
    .command('new')
    .description('write a commented starter file')
    .argument('<kind>', kinds.join('; '))
    .argument('[file]', 'where to write it instead; no file is ever overwritten')
    .option('--game <game>', 'for a roster: a name from "sim games", or the path of your own', once('--game'))
    .option('--mode <mode>', "for a roster: the kind of match (default: the game's first)", once('--mode'));
  command.option('--cards', 'for a game: a card game with hidden hands, and its cards in a CSV file beside it');
  withCommonFlags(command, [
    'sim new game',
    'sim new game --cards',
    'sim new strategy cautious.ts',
    'sim new check',
    'sim new check ci/balance.yaml',
    'sim new roster entrants.csv',
    'sim new roster teams.xlsx --game ./mygame.ts',
  ]).action(writeStarter);
}

async function writeStarter(kind: string, given: string | undefined, flags: NewFlags): Promise<void> {
  if (!Object.hasOwn(STARTERS, kind)) {
    const { unknown } = await import('../../base/suggestions.js');
    throw new InputError(unknown('kind', kind, Object.keys(STARTERS)));
  }
  const starter = STARTERS[kind];
  const file = given ?? starter.file;
  if (CODE_FILE.test(starter.file) && !CODE_FILE.test(file)) refuse(file, 'the name must end in .ts or .js');
  if (kind !== 'roster' && (flags.game ?? flags.mode) !== undefined)
    throw new InputError(`--${flags.game === undefined ? 'mode' : 'game'} is only for "sim new roster"`);
  if (kind !== 'game' && flags.cards) throw new InputError('--cards is only for "sim new game"');
  const next = suggestion(flags, ...starter.next(file, flags));
  if (flags.cards) {
    const sheet = await writeCardGame(file);
    return output(flags, { kind, file, sheet, next }, () => `Wrote ${file} and ${sheet}. Edit them, then run: ${next}`);
  }
  const { writeNew } = await import('../../files/writing.js');
  writeNew(file, await starter.contents(file, flags));
  await output(flags, { kind, file, next }, () => `Wrote ${file}. Edit it, then run: ${next}`);
}

/** Writes both files or neither, and gives the sheet's. It is named after the game, so that a folder can hold several. */
async function writeCardGame(file: string): Promise<string> {
  const { writeNew } = await import('../../files/writing.js');
  const sheet = file.replace(CODE_FILE, '-cards.csv');
  const [code, cards] = await Promise.all([example('cards.ts')(), example('cards.csv')()]);
  const quoted = `'${basename(sheet).replace(/['\\]/g, '\\$&')}'`;
  writeNew(
    file,
    code.replace("'cards.csv'", () => quoted),
  );
  try {
    writeNew(sheet, cards);
  } catch (error) {
    await rm(file);
    throw error;
  }
  return sheet;
}
