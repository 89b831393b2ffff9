// Makes the runs that later releases must open, for the current format. See docs/run-format.md.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import { FORMAT_VERSION } from '../sim/store/manifest.js';
import { findRun } from '../sim/store/runs.js';
import { FROZEN_RUNS, figuresToFreeze } from './frozen-figures.js';

const RUNS = {
  singles: ['wrestlefest', '--games', '420', '--strategy', 'steady'],
  campaign: ['wrestlefest', '--mode', 'season', '--games', '6'],
  'own-game': ['examples/pig.ts', '--games', '20', '--set', 'goal=30'],
};

const data = join(FROZEN_RUNS, `format-${FORMAT_VERSION}`);
if (existsSync(data)) {
  console.error(`${data} exists. A format's runs are made once: raise FORMAT_VERSION first.`);
  process.exit(1);
}

for (const [name, flags] of Object.entries(RUNS)) {
  const command = ['dist/sim.js', 'run', ...flags, '--seed', '1', '--name', name, '--data', data];
  execFileSync(process.execPath, command, { cwd: PACKAGE_ROOT });
  const figures = await figuresToFreeze(findRun(data, name));
  writeFileSync(join(data, `${name}.json`), `${JSON.stringify(figures, null, 1)}\n`);
}
console.log(`Wrote ${data}.`);
