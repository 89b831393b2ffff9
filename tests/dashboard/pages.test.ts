import { afterAll, beforeAll, describe } from 'vitest';
import { workspace } from '../support/cli.js';
import { inChromium } from './browser.js';
import { type Served, serve } from './served.js';

/** Each file of `pages` exports one suite. `general` goes first, since it starts with no runs. */
const SUITES = Object.values(import.meta.glob('./pages/*.ts', { eager: true }))
  .flatMap((file) => Object.entries(file))
  .sort(([a], [b]) => Number(b === 'general') - Number(a === 'general'));

// The suites share one server, one browser and one folder of runs, since starting those is most of their cost.
inChromium('the pages', (visit) => {
  const space = workspace();
  let server: Served;
  beforeAll(async () => {
    server = await serve(space);
  });
  afterAll(() => server.stop());

  const site = {
    space,
    open: (address, options) => visit(new URL(address, server.url).href, options),
    run: (name, ...flags) =>
      space.json('run', ...flags, '--games', '300', '--seed', '1', '--workers', '1', '--name', name),
  };
  for (const [name, suite] of SUITES) describe(name, () => suite(site));
});
