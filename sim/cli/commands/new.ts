import { mkdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../engine/errors.js';
import { CODE_FILE } from '../../plan/plugins/plugin.js';
import { PACKAGE_ROOT } from '../../plan/product.js';
import { systemCause } from '../../plan/system-errors.js';
import { type CommonFlags, withCommonFlags } from '../flags.js';
import { output, suggestion } from '../output.js';

interface Starter {
  readonly description: string;
  /** Where it goes unless the user says. */
  readonly file: string;
  contents(): Promise<string>;
  /** The words of the command to run next. */
  next(file: string): string[];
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
    contents: async () => (await import('../../analysis/check/starter.js')).starterConfig(),
    next: (file) => ['check', ...(file === STARTERS.check.file ? [] : ['--config', file]), '--update'],
  },
};

export function addNew(program: Command): void {
  const kinds = Object.entries(STARTERS).map(([kind, { description, file }]) => `${kind}: ${description}, in ${file}`);
  const command = program
    .command('new')
    .description('write a commented starter file')
    .argument('<kind>', kinds.join('; '))
    .argument('[file]', 'where to write it instead; no file is ever overwritten');
  withCommonFlags(command, [
    'sim new game',
    'sim new strategy cautious.ts',
    'sim new check',
    'sim new check ci/balance.yaml',
  ]).action(writeStarter);
}

async function writeStarter(kind: string, given: string | undefined, flags: CommonFlags): Promise<void> {
  if (!Object.hasOwn(STARTERS, kind)) {
    const { unknown } = await import('../../plan/suggest.js');
    throw new InputError(unknown('kind', kind, Object.keys(STARTERS)));
  }
  const starter = STARTERS[kind];
  const file = given ?? starter.file;
  if (CODE_FILE.test(starter.file) && !CODE_FILE.test(file))
    throw new InputError(`${file}: the name must end in .ts or .js`);
  const contents = await starter.contents();
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${systemCause(error)}`);
  }
  const next = suggestion(flags, ...starter.next(file));
  await output(flags, { kind, file, next }, () => `Wrote ${file}. Edit it, then run: ${next}`);
}
