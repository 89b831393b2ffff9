import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { command, timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

const CONFIG = join(PACKAGE_ROOT, 'data', 'wrestlefest', 'balanced.tune.yaml');

const balanced: Scenario = {
  name: 'sim tune --config data/wrestlefest/balanced.tune.yaml',
  targets: { c: 500 },
  measure: (folder) => timeSim(['tune', '--config', CONFIG], folder),
};

export default [command('best bakehouse --seed 1', { c: 100 }), balanced];
