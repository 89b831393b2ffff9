import type { Command } from 'commander';
import { addPlayFlags, addPrecisionFlag, once, type PrecisionFlags, repeatable, withCommonFlags } from '../flags.js';
import { type StudyFlags, studyCommand } from '../study.js';

interface SweepFlags extends StudyFlags, PrecisionFlags {
  readonly vary?: string[];
  readonly pay?: string[];
  readonly show?: string;
}

export function addSweep(program: Command): void {
  const command = program
    .command('sweep')
    .description('curves and heatmaps: plays --games for each value of one or two keys')
    .option(
      '--vary <key=values>',
      'a rules key, a stat or STRATEGY.PARAMETER, over 1..5, 0..60:10 or a,b,c; once or twice',
      repeatable,
    )
    .option('--pay <stat>', 'the stat that gives up each point that a varied stat gains', repeatable)
    .option('--show <figure>', 'what to draw: gap, an entrant, a measure, draws or seats.0', once('--show'));
  addPrecisionFlag(addPlayFlags(command), "every entrant's 95% interval, in every cell,");
  withCommonFlags(command, [
    'sim sweep --vary bruteForce.hits=0..4',
    'sim sweep --vary timeLimit=20..60:10 --vary immediatePin=false,true --show draws',
    'sim sweep --vary speed=0..4 --vary strength=0..4 --pay stamina',
    'sim sweep --vary mcts.playouts=10,30,100 --entrant Bludgeon --games 300',
  ]).action(sweep);
}

async function sweep(game: string | undefined, flags: SweepFlags): Promise<void> {
  const { vary = [], pay, show, precision } = flags;
  await studyCommand(game, flags, {
    kind: async () => (await import('../../studies/sweep/sweep.js')).SWEEP,
    options: { vary, pay, show, precision },
    print: async (study) => (await import('../print/sweep.js')).printSweep(study),
  });
}
