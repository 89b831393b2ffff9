import type { OptionsOf, StudyCommand } from '../command.js';

export const SWEEP_COMMAND = {
  name: 'sweep',
  description: 'curves and heatmaps: plays --games for each value of one or two keys',
  options: {
    vary: {
      type: 'list',
      flag: '--vary <key=values>',
      help: 'a rules key, seats, a stat or STRATEGY.PARAMETER, over 1..5, 0..60:10 or a,b,c; once or twice',
      required: true,
    },
    pay: { type: 'list', flag: '--pay <stat>', help: 'the stat that gives up each point that a varied stat gains' },
    show: {
      type: 'text',
      flag: '--show <figure>',
      help: 'what to draw: gap, an entrant, a measure, draws, seats.0, scoreWhen.FLAG or worth.OPTION',
    },
  },
  precision: "every entrant's 95% interval, in every cell,",
  examples: [
    'sim sweep --vary bruteForce.hits=0..4',
    'sim sweep --vary timeLimit=20..60:10 --vary immediatePin=false,true --show draws',
    'sim sweep --vary speed=0..4 --vary strength=0..4 --pay stamina',
    'sim sweep --mode royale --vary seats=4..8',
    'sim sweep --vary mcts.playouts=10,30,100 --entrant Bludgeon --games 300',
  ],
} as const satisfies StudyCommand;

export type SweepOptions = OptionsOf<typeof SWEEP_COMMAND>;
