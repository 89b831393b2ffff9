import type { Command } from 'commander';
import { addPlayFlags, repeatable, whole, withCommonFlags } from '../flags.js';
import { type StudyFlags, studyCommand } from '../study.js';

interface BestFlags extends StudyFlags {
  readonly only?: string[];
  readonly teamSize?: number;
  readonly top?: number;
}

/** Flags that mean something more here than they do to `sim run`. */
const MEANINGS: Readonly<Record<string, string>> = {
  '--games': 'the total for the search and the retest (default: 20 usual runs, so 2M)',
  '--against': 'whom every build meets (default: the field that "sim run" would play); repeatable',
  '--strategy': 'for entrants that name none, and for the builds; repeated, the best is searched for too',
};

export function addBest(program: Command): void {
  const command = program
    .command('best')
    .description('search for the strongest builds or teams against a field, and retest them on fresh games')
    .option('--only <key=values>', 'search only builds with this stat or trait: 1..3 or a,b; repeatable', repeatable)
    .option('--team-size <n>', "members a side, for modes with a choice (default: the rules')", whole('--team-size', 1))
    .option('--top <n>', 'how many winners to retest (default: 5)', whole('--top', 1));
  for (const option of addPlayFlags(command).options)
    option.description = MEANINGS[option.long ?? ''] ?? option.description;
  withCommonFlags(command, [
    'sim best bakehouse',
    'sim best bakehouse --against "Beef Wellington" --only quirk=nervous',
    'sim best slaughterbowl --against city --games 300k',
    'sim best --mode tag --top 10',
  ]).action(best);
}

async function best(game: string | undefined, flags: BestFlags): Promise<void> {
  const { only, teamSize, top } = flags;
  await studyCommand(game, flags, {
    kind: async () => (await import('../../studies/best/best.js')).BEST,
    options: { only, teamSize, top },
    print: async (study) => (await import('../print/best.js')).printBest(study),
  });
}
