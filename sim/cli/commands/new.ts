import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../engine/errors.js';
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

const STARTERS: Readonly<Record<string, Starter>> = {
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
  withCommonFlags(command, ['sim new check', 'sim new check ci/balance.yaml']).action(writeStarter);
}

async function writeStarter(kind: string, given: string | undefined, flags: CommonFlags): Promise<void> {
  if (!Object.hasOwn(STARTERS, kind)) {
    const { unknown } = await import('../../plan/suggest.js');
    throw new InputError(unknown('kind', kind, Object.keys(STARTERS)));
  }
  const starter = STARTERS[kind];
  const file = given ?? starter.file;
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
