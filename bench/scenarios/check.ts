import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { timeSim } from '../command.js';
import type { Scenario } from '../scenario.js';

const shippedSuite: Scenario = {
  name: 'sim check',
  targets: { c: 40 },
  measure: (folder) =>
    timeSim(['check', '--config', join(PACKAGE_ROOT, 'data', 'balance.yaml'), '--seed', '1'], folder),
};

export default [shippedSuite];
