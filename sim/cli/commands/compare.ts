import type { Command } from 'commander';
import { addPlayFlags, addPrecisionFlag, type PrecisionFlags, repeatable, withCommonFlags } from '../flags.js';
import { type StudyFlags, studyCommand } from '../study.js';

interface CompareFlags extends StudyFlags, PrecisionFlags {
  readonly toRules?: string[];
  readonly toSet?: string[];
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('did my edit help? Plays --games before and after it, on the same dice')
    .option('--to-rules <file|variant>', 'the edit: rules to lay over those in force; repeatable', repeatable)
    .option('--to-set <key=value>', 'the edit: one rules value, after all --to-rules; repeatable', repeatable);
  addPrecisionFlag(addPlayFlags(command), "the 95% interval of every entrant's change");
  withCommonFlags(command, [
    'sim compare --to-set bruteForce.hits=2',
    'sim compare --rules old.yaml --to-rules new.yaml --precision 0.5%',
    'sim compare --mode cage --entrant Bludgeon --against "Crazy Joe" --to-set cage.hits=40',
  ]).action(compare);
}

async function compare(game: string | undefined, flags: CompareFlags): Promise<void> {
  const { toRules, toSet, precision } = flags;
  await studyCommand(game, flags, {
    kind: async () => (await import('../../studies/compare/compare.js')).COMPARE,
    options: { toRules, toSet, precision },
    print: async (study) => (await import('../print/compare.js')).printComparison(study),
  });
}
