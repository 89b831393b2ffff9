import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { timeProgram, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';
import { tenMillion } from './wrestlefest.js';

const STEADY = `
import { defineBoutStrategy, Tables } from 'balancelab/wrestlefest';

export default defineBoutStrategy({
  create({ rules }) {
    const tables = new Tables(rules);
    return {
      choose({ defenderDown, defender: { hits } }) {
        if (!defenderDown) return 'normal';
        return tables.need('submission', hits) > tables.need('pin', hits) ? 'submission' : 'pin';
      },
    };
  },
});
`;

const BARE_ENGINE = join(PACKAGE_ROOT, 'bench', 'bare-engine.ts');
const GAMES_COMPARED = 1000;
const FIRST_SEAT_WINS = "SELECT count(*)::INT AS wins FROM seats WHERE seat = 0 AND result = 'win'";

const ownStrategy: Scenario = {
  name: 'sim run --games 1e7 --strategy ./steady.ts',
  games: 1e7,
  targets: { megabytes: 400 },
  ratios: [{ of: 'seconds', to: tenMillion, most: 1.15 }],
  measure(folder) {
    writeFileSync(join(folder, 'steady.ts'), STEADY);
    return timeSim(['run', '--games', '1e7', '--strategy', './steady.ts'], folder);
  },
};

/** A designer's game on the engine alone, and then as the whole command. */
function againstBareEngine(file: string, games: string): Scenario[] {
  const game = join(PACKAGE_ROOT, file);
  const run = (count: string): string[] => ['run', game, '--games', count, '--seed', '1', '--workers', '1'];
  const bare: Scenario = {
    name: `${file} on the bare engine`,
    games: Number(games),
    targets: {},
    measure(folder) {
      const outfile = join(folder, 'bare.cjs');
      const alias = { 'the-game': game, balancelab: join(PACKAGE_ROOT, 'sim', 'api', 'index.ts') };
      buildSync({ entryPoints: [BARE_ENGINE], bundle: true, platform: 'node', alias, outfile });
      const { path } = JSON.parse(timeSim([...run(`${GAMES_COMPARED}`), '--json'], folder).stdout);
      const play = (count: string): ReturnType<typeof timeProgram> =>
        timeProgram(process.execPath, [outfile, resolve(folder, path, 'manifest.json'), count], folder);
      const [stored] = JSON.parse(timeSim(['query', FIRST_SEAT_WINS, '--json'], folder).stdout);
      if (JSON.parse(play(`${GAMES_COMPARED}`).stdout).firstSeatWins !== stored.wins)
        throw new Error(`the bare engine plays other games of ${file} than we do`);
      return { seconds: play(games).seconds };
    },
  };
  const whole: Scenario = {
    name: `sim run ${file} --games ${games} --workers 1`,
    games: Number(games),
    targets: { megabytes: 400 },
    ratios: [{ of: 'seconds', to: bare, most: 1.4 }],
    measure: (folder) => timeSim(run(games), folder),
  };
  return [bare, whole];
}

export const HIGH_WIND = join(PACKAGE_ROOT, 'examples', 'high-wind', 'game.ts');

const openHands: Scenario = {
  name: 'High Wind with no secrets declared, --games 3e5',
  games: 3e5,
  targets: {},
  measure(folder) {
    const [code, cards] = [readFileSync(HIGH_WIND, 'utf8'), 'kites.csv'];
    const open = code.replace(/^ {2}piles: \{.*?^ {2}\},$/ms, '');
    if (open === code) throw new Error('High Wind has no piles to take out');
    writeFileSync(join(folder, 'open.ts'), open);
    copyFileSync(join(dirname(HIGH_WIND), cards), join(folder, cards));
    return timeSim(['run', 'open.ts', '--games', '3e5'], folder);
  },
};

const hiddenHands: Scenario = {
  name: 'sim run examples/high-wind/game.ts --games 3e5',
  games: 3e5,
  targets: { megabytes: 400 },
  ratios: [{ of: 'seconds', to: openHands, most: 2 }],
  measure: (folder) => timeSim(['run', HIGH_WIND, '--games', '3e5'], folder),
};

export default [
  ownStrategy,
  openHands,
  hiddenHands,
  ...againstBareEngine('examples/night-market.ts', '1e6'),
  ...againstBareEngine('bench/games/deckbuilder.ts', '1e5'),
];
