import type { OptionsOf, StudyCommand } from '../command.js';

export const WORTH_COMMAND = {
  name: 'worth',
  description: 'what each move and card is worth: the score that a side loses when it alone may never take it',
  options: {},
  precision: "every worth's 95% interval",
  playHelp: {
    '--games': 'games to play, each again without every option that was taken (default: enough for ±0.9 points)',
  },
  examples: [
    'sim worth',
    'sim worth cards.ts --strategy learned',
    'sim worth --entrant Bludgeon --against "Crazy Joe" --strategy optimal',
  ],
} as const satisfies StudyCommand;

export type WorthOptions = OptionsOf<typeof WORTH_COMMAND>;
