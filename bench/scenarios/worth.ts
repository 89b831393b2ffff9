import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import type { Worths } from '../../sim/studies/worth/result.js';
import { timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

function worth(name: string, game: string, c: number): Scenario {
  return {
    name: `sim worth ${name}`,
    targets: { c },
    measure(folder, _kept, round) {
      const sample = timeSim(['worth', game, '--seed', `${round}`, '--json'], folder);
      const { options }: Worths = JSON.parse(sample.stdout);
      const widest = Math.max(...options.map(({ low, high }) => (100 * (high - low)) / 2));
      return { ...sample, figures: [{ name: '± points, at the widest', value: widest, most: 1 }] };
    },
  };
}

export default [
  worth('wrestlefest', 'wrestlefest', 10),
  worth('high-wind/game.ts', join(PACKAGE_ROOT, 'examples', 'high-wind', 'game.ts'), 60),
];
