import type { OptionsOf, StudyCommand } from '../command.js';

export const TUNE_COMMAND = {
  name: 'tune',
  description: 'search for rules that meet your targets with the least change, and write them as an overlay',
  options: {
    vary: {
      type: 'list',
      flag: '--vary <key=values>',
      help: 'a rules key (* for any part) or STRATEGY.PARAMETER, and 1..5, a,b,c or ±2; repeatable',
      most: 200,
    },
    targets: {
      type: 'list',
      flag: '--target <target>',
      help: 'as in "sim check": "entrant: every, min: 40%, max: 60%"; repeatable',
      most: 200,
    },
    config: { type: 'file', flag: '--config <file>', help: 'the keys, the targets and what to play, in YAML' },
    out: {
      type: 'file',
      flag: '--out <file>',
      help: 'where to write the overlay (default: tuned.yaml, numbered if taken)',
    },
    force: { type: 'switch', flag: '--force', help: 'replace the file named by --out', commandLineOnly: true },
  },
  playHelp: {
    '--games': 'the most that the search may play (default: 300 usual runs, so 30M)',
    '--seats': 'sides in a game; with 3..5 or 3,5 the targets must hold at each',
  },
  severalSeats: true,
  examples: [
    'sim tune --vary followUp.target=4..8 --vary bruteForce.hits=1..4 --target "gap: entrants, max: 20%"',
    'sim tune --vary "pin.*.need=±1" --target "measure: finish.pin, min: 75%" --out more-pins.yaml',
    'sim tune cards.ts --vary "cards.*.cost=±2" --target "worth: cards.*, max: 10%"',
    'sim tune --config tune.yaml',
  ],
} as const satisfies StudyCommand;

export type TuneFlags = OptionsOf<typeof TUNE_COMMAND>;
