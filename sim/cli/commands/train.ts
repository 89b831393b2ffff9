import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import { sayAtOnce } from '../../base/stderr.js';
import { percent, titleOf } from '../../reports/format.js';
import {
  addPlayFlags,
  type CommonFlags,
  dataFolder,
  once,
  type PlayFlags,
  requestFrom,
  withCommonFlags,
} from '../flags.js';
import { output, suggestion } from '../output.js';
import { interruptibly, withPlayers } from '../playing.js';

interface TrainFlags extends CommonFlags, PlayFlags {
  readonly out?: string;
  readonly effort?: number;
  readonly unaided?: boolean;
}

const PLAY_HELP: Readonly<Record<string, string>> = {
  '--games': 'games to measure it in, against the default (default: by the effort)',
  '--strategy': 'the strategy to beat, in place of the default; repeatable',
  '--seed': 'the same seed gives the same file (default: 1, as for --strategy learned)',
  '--queue': 'measure it on the machines that run "sim worker"; it learns on this one',
};

function effortIn(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text)) return Number(text);
  throw new InputError(`--effort must be a number such as 4 or 0.5, not "${text}"`);
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('learn to play a game from its rules, and say what strong play finds')
    .option(
      '--out <file>',
      'where to write the player (default: GAME.learned.json, or the next free name)',
      once('--out'),
    )
    .option('--effort <n>', 'times the usual amount of practice, such as 4 or 0.5', once('--effort', effortIn))
    .option('--unaided', "use none of the game's own strategies, except to measure the result");
  for (const flag of addPlayFlags(command).options) flag.description = PLAY_HELP[`${flag.long}`] ?? flag.description;
  withCommonFlags(command, [
    'sim train mygame.ts',
    'sim train --mode cage --unaided --out cage.json',
    'sim train bakehouse --effort 4',
  ]).action(train);
}

async function train(game: string | undefined, flags: TrainFlags): Promise<void> {
  const { out = true, effort, unaided } = flags;
  const result = await withPlayers(flags, async (pool) => {
    const training = await import('../../training/train.js');
    return interruptibly((signal) =>
      training.train(requestFrom(game, flags), pool, {
        out,
        effort,
        unaided,
        data: dataFolder(flags),
        signal,
        onStart: ({ description, mode }, usual) =>
          sayAtOnce(
            `Learning ${titleOf(description.title, mode)}, with a short tryout beside ${usual} at each stage. ` +
              'Ctrl-C keeps the best so far.',
          ),
        onLearning(share, tryout) {
          if (tryout === undefined) return;
          const margin = (100 * tryout.margin).toFixed(1);
          sayAtOnce(`${percent(share, 0).padStart(6)} done, scoring ${percent(tryout.score)} ±${margin}`);
        },
        onTrained: () => sayAtOnce('Measuring it on fresh games.'),
      }),
    );
  });
  const play = suggestion(flags, 'run', ...playedWith(game, flags), '--strategy', `${result.file}`);
  await output(flags, result, async () => {
    if ('interrupted' in result)
      return `Interrupted. The best player so far is in ${result.file}, unmeasured. Play it with: ${play}`;
    return (await import('../print/train.js')).printTraining(result, play);
  });
}

/** The words that give a run the same game and field. */
function playedWith(game: string | undefined, flags: PlayFlags): string[] {
  const same = ['mode', 'entrant', 'roster', 'sample', 'against', 'seats', 'rules', 'set'] as const;
  const words = same.flatMap((flag) => [flags[flag] ?? []].flat().flatMap((value) => [`--${flag}`, `${value}`]));
  return [...(game === undefined ? [] : [game]), ...words, ...(flags.sample ? ['--seed', `${flags.seed ?? 1}`] : [])];
}
