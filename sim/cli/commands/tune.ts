import type { Command } from 'commander';
import { InputError } from '../../base/errors.js';
import type { TuneConfig } from '../../studies/tune/config.js';
import { EXIT } from '../failure.js';
import { addPlayFlags, once, repeatable, withCommonFlags } from '../flags.js';
import { type StudyFlags, studyCommand } from '../study.js';

interface TuneFlags extends StudyFlags {
  readonly vary?: string[];
  readonly target?: string[];
  readonly config?: string;
  readonly out?: string;
  readonly force?: boolean;
}

export function addTune(program: Command): void {
  const command = program
    .command('tune')
    .description('search for rules that meet your targets with the least change, and write them as an overlay')
    .option('--vary <key=values>', 'a rules key (* for any part) and 1..5, a,b,c or ±2; repeatable', repeatable)
    .option('--target <target>', 'as in "sim check": "entrant: every, min: 40%, max: 60%"; repeatable', repeatable)
    .option('--config <file>', 'the keys, the targets and what to play, in YAML', once('--config'))
    .option('--out <file>', 'where to write the overlay (default: tuned.yaml, numbered if taken)', once('--out'))
    .option('--force', 'replace the file named by --out');
  const games = addPlayFlags(command).options.find(({ long }) => long === '--games');
  if (games) games.description = 'the most that the search may play (default: 300 usual runs, so 30M)';
  withCommonFlags(command, [
    'sim tune --vary followUp.target=4..8 --vary bruteForce.hits=1..4 --target "gap: entrants, max: 20%"',
    'sim tune --vary "pin.*.need=±1" --target "measure: finish.pin, min: 75%" --out more-pins.yaml',
    'sim tune --config tune.yaml',
  ]).action(tune);
}

async function tune(game: string | undefined, flags: TuneFlags): Promise<void> {
  const { config, vary = [], target = [], out, force } = flags;
  if (force && out === undefined) throw new InputError('--force replaces the file named by --out, and none is named');
  const brief =
    config === undefined ? undefined : (await import('../../studies/tune/config.js')).readTuneConfig(config);
  const study = await studyCommand(game ?? brief?.request.game, brief ? over(brief, flags) : flags, {
    kind: async () => (await import('../../studies/tune/tune.js')).TUNE,
    options: {
      vary: [...(brief?.vary ?? []), ...vary],
      targets: [...(brief?.targets ?? []), ...target],
      out: { file: out, force },
    },
    print: async (result) => (await import('../print/tune.js')).printTune(result),
  });
  if (study === undefined) return;
  const unwritten = study.out === null && (study.changes.length > 0 || out !== undefined);
  if (study.outcome !== 'met' || unwritten) process.exitCode = EXIT.failed;
}

/** A flag replaces the config's key, but for `--rules` and `--set`, which go on top. */
function over({ request }: TuneConfig, flags: TuneFlags): TuneFlags {
  const { game: _game, entrants, against, strategies, rules = [], set = [], ...same } = request;
  return {
    ...same,
    entrant: entrants?.slice(),
    against: against?.slice(),
    strategy: strategies?.slice(),
    ...flags,
    rules: [...rules, ...(flags.rules ?? [])],
    set: [...set, ...(flags.set ?? [])],
  };
}
