import type { OptionsOf, StudyCommand } from '../command.js';

export const MOST_TOP = 50;

export const BEST_COMMAND = {
  name: 'best',
  description: 'search for the strongest builds or teams against a field, and retest them on fresh games',
  options: {
    only: {
      type: 'list',
      flag: '--only <key=values>',
      help: 'search only builds with this stat or trait: 1..3 or a,b; repeatable',
      most: 200,
    },
    teamSize: {
      type: 'whole',
      flag: '--team-size <n>',
      help: "members a side, for modes with a choice (default: the rules')",
      min: 1,
    },
    top: { type: 'whole', flag: '--top <n>', help: 'how many winners to retest (default: 5)', min: 1, max: MOST_TOP },
  },
  playHelp: {
    '--games': 'the total for the search and the retest (default: 20 usual runs, so 2M)',
    '--against': 'whom every build meets (default: the field that "sim run" would play); repeatable',
    '--strategy': 'for entrants that name none, and for the builds; repeated, the best is searched for too',
  },
  examples: [
    'sim best bakehouse',
    'sim best bakehouse --against "Beef Wellington" --only quirk=nervous',
    'sim best slaughterbowl --against city --games 300k',
    'sim best --mode tag --top 10',
  ],
} as const satisfies StudyCommand;

export type BestOptions = OptionsOf<typeof BEST_COMMAND>;
