import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { compiledRival, RIVALS, timeProgram, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

const BOARDGAME_IO = 'boardgame.io@0.50.2';
const PYTHON_BOUTS = 21_000;
const RIVAL_PIGS = 400;

/** A rival's time means nothing unless it plays the same game. */
function expectNear(what: string, theirs: number, ours: number): void {
  if (!(Math.abs(theirs / ours - 1) < 0.05)) throw new Error(`${what} is ${theirs} for the rival, but ${ours} for us`);
}

const ourMean = (measure: string, args: readonly string[], folder: string): number =>
  JSON.parse(timeSim(['run', ...args, '--games', '1e4', '--json'], folder).stdout).measures[measure].mean;

const python: Scenario = {
  name: 'rival: bout.py in plain Python',
  games: PYTHON_BOUTS,
  targets: {},
  measure(folder) {
    const args = [join(RIVALS, 'bout.py'), String(PYTHON_BOUTS)];
    const { seconds, stdout } = timeProgram(process.env.PYTHON ?? 'python3', args, folder);
    expectNear(
      'the mean of attacks',
      JSON.parse(stdout).meanAttacks,
      ourMean('attacks', ['--strategy', 'steady'], folder),
    );
    return { seconds };
  },
};

const PIG = join(PACKAGE_ROOT, 'examples', 'pig.ts');

const boardgameIo: Scenario = {
  name: `rival: Pig in ${BOARDGAME_IO}`,
  games: RIVAL_PIGS,
  targets: {},
  measure(folder, kept) {
    const home = join(kept, 'boardgame-io');
    if (!existsSync(home)) {
      mkdirSync(home);
      writeFileSync(join(home, 'package.json'), '{}');
      execSync(`npm install --silent --ignore-scripts --no-audit ${BOARDGAME_IO}`, { cwd: home, stdio: 'inherit' });
      copyFileSync(join(RIVALS, 'pig-boardgame-io.cjs'), join(home, 'pig.cjs'));
    }
    // Production mode turns off its checks, and so shows it at its fastest.
    const production = { ...process.env, NODE_ENV: 'production' };
    const { seconds, stdout } = timeProgram(process.execPath, ['pig.cjs', String(RIVAL_PIGS)], home, production);
    expectNear('the mean of turns', JSON.parse(stdout).meanTurns, ourMean('turns', [PIG], folder));
    return { seconds };
  },
};

const ourPig: Scenario = {
  name: 'sim run examples/pig.ts --games 1e6',
  games: 1e6,
  targets: { megabytes: 400 },
  measure: (folder) => timeSim(['run', PIG, '--games', '1e6'], folder),
};

const pigInC: Scenario = {
  name: 'rival: pig.c',
  games: 4e6,
  targets: {},
  measure(folder, kept) {
    const { seconds, stdout } = timeProgram(compiledRival('pig', kept), ['4000000'], folder);
    expectNear('the mean of turns', JSON.parse(stdout).turns, ourMean('turns', [PIG], folder));
    return { seconds };
  },
};

const ourPigAlone: Scenario = {
  name: 'sim run examples/pig.ts --games 4e6 --workers 1',
  games: 4e6,
  targets: { megabytes: 400 },
  ratios: [{ of: 'seconds', to: pigInC, most: 8 }],
  measure: (folder) => timeSim(['run', PIG, '--games', '4e6', '--workers', '1'], folder),
};

export default [python, boardgameIo, ourPig, pigInC, ourPigAlone];
