import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeSim } from '../command.js';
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

const ownStrategy: Scenario = {
  name: 'sim run --games 1e7 --strategy ./steady.ts',
  games: 1e7,
  targets: { megabytes: 400 },
  ratios: [{ of: 'seconds', to: tenMillion, most: 1.5 }],
  measure(folder) {
    writeFileSync(join(folder, 'steady.ts'), STEADY);
    return timeSim(['run', '--games', '1e7', '--strategy', './steady.ts'], folder);
  },
};

export default [ownStrategy];
