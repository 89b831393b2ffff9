import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { command, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

const pig: Scenario = {
  name: 'sim solve examples/pig.ts',
  targets: { c: 30, megabytes: 500 },
  measure: (folder) => timeSim(['solve', join(PACKAGE_ROOT, 'examples', 'pig.ts')], folder),
};

export default [
  command('solve --entrant speed=2,strength=1,stamina=1 --entrant speed=0,strength=4,stamina=0', { c: 2 }),
  command('solve', { c: 50 }),
  pig,
];
