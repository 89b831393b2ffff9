import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/plan/product.js';
import { timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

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

export default [
  {
    name: 'sim run --games 1e7 --strategy ./steady.ts',
    // Half as much again as the built-in steady's.
    targets: { c: 30, megabytes: 400 },
    measure(folder) {
      writeFileSync(join(folder, 'steady.ts'), STEADY);
      return timeSim(['run', '--games', '1e7', '--strategy', './steady.ts'], folder);
    },
  },
  {
    name: 'sim run examples/pig.ts --games 1e6',
    targets: { megabytes: 400 },
    measure: (folder) => timeSim(['run', join(PACKAGE_ROOT, 'examples', 'pig.ts'), '--games', '1e6'], folder),
  },
] satisfies Scenario[];
