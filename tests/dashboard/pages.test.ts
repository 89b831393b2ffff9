import { afterAll, beforeAll, describe } from 'vitest';
import { workspace } from '../support/cli.js';
import { inChromium } from './browser.js';
import { checks } from './pages/checks.js';
import { everyGame } from './pages/every-game.js';
import { exactOdds } from './pages/exact-odds.js';
import { general } from './pages/general.js';
import { search } from './pages/search.js';
import { series } from './pages/series.js';
import { studies } from './pages/studies.js';
import { titleOdds } from './pages/title-odds.js';
import { type Served, serve } from './served.js';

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
  describe('in general', () => general(site));
  describe('of every game', () => everyGame(site));
  describe('Series', () => series(site));
  describe('Title odds', () => titleOdds(site));
  describe('Exact odds', () => exactOdds(site));
  describe('Checks', () => checks(site));
  describe('Studies', () => studies(site));
  describe('Tune and best', () => search(site));
});
