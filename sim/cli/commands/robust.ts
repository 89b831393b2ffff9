import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.js';
import { MIXES } from '../../studies/robust/wording.js';
import { addPlayFlags, whole, withCommonFlags } from '../flags.js';
import { type StudyFlags, studyCommand } from '../study.js';

interface RobustFlags extends StudyFlags {
  readonly mixes?: number;
}

function refusePrecision(): never {
  throw new InputError('--precision: robust plays each reading until its findings are clear; --games sets the most');
}

export function addRobust(program: Command): void {
  const command = program
    .command('robust')
    .description(
      'which findings survive other readings? Plays up to --games for each change to the values that are ours',
    )
    .option(
      '--mixes <n>',
      `readings that move several values at once (default: ${MIXES.usual})`,
      whole('--mixes', 0, MIXES.most),
    )
    .addOption(new Option('--precision <percent>').hideHelp().argParser(refusePrecision));
  withCommonFlags(addPlayFlags(command), [
    'sim robust',
    'sim robust --mode cage --entrant Bludgeon --against "Crazy Joe"',
    'sim robust bakehouse --games 20k --mixes 0',
  ]).action(robust);
}

async function robust(game: string | undefined, flags: RobustFlags): Promise<void> {
  await studyCommand(game, flags, {
    kind: async () => (await import('../../studies/robust/robust.js')).ROBUST,
    options: { mixes: flags.mixes },
    print: async (study) => (await import('../print/robust.js')).printRobustness(study),
  });
}
