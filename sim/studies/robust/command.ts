import type { OptionsOf, StudyCommand } from '../command.js';

export const USUAL_MIXES = 10;

export const ROBUST_COMMAND = {
  name: 'robust',
  description: 'which findings survive other readings? Plays up to --games for each change to the values that are ours',
  options: {
    mixes: {
      type: 'whole',
      flag: '--mixes <n>',
      help: `readings that move several values at once (default: ${USUAL_MIXES})`,
      min: 0,
      max: 1000,
    },
  },
  refused: { '--precision <percent>': 'robust plays each reading until its findings are clear; --games sets the most' },
  examples: [
    'sim robust',
    'sim robust --mode cage --entrant Bludgeon --against "Crazy Joe"',
    'sim robust bakehouse --games 20k --mixes 0',
  ],
} as const satisfies StudyCommand;

export type RobustOptions = OptionsOf<typeof ROBUST_COMMAND>;
