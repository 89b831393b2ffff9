// The terminal, the routes, the pages, the export and the library all say the same.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { simulate } from '../../dist/index.js';
import { chart, inChromium, targets, textsOf } from '../dashboard/browser.js';
import { type Served, serve } from '../dashboard/served.js';
import { workspace } from '../support/cli.js';
import { about, planted, saying, sentencesOf } from './support.js';

const GAMES = ['mirror', 'tie', 'last-seat', 'solo', 'five-seats', 'home-seat', 'unlike-sides', 'campaign'];
const PLAY = ['--games', '6000', '--seed', '1'];
const space = workspace();
const reports = {};
let server: Served;

beforeAll(async () => {
  for (const name of GAMES) reports[name] = space.json('run', planted(name), ...PLAY, '--name', name);
  space.text('run', planted('mirror'), ...PLAY, '--set', 'edge=50', '--name', 'even');
  space.text('run', planted('tie'), ...PLAY, '--entrant', 'beast=owl', '--entrant', 'beast=hare', '--name', 'traits');
  server = await serve(space, '--plugin', planted('campaign'), '--plugin', planted('tie'));
});
afterAll(() => server.stop());

const lacking = (sentences, text) => sentences.filter((sentence) => !text.replace(/\s+/g, ' ').includes(sentence));

test.each(GAMES)('of %s, the terminal, the route and the library', async (name) => {
  const sentences = sentencesOf(reports[name]);
  expect(lacking(sentencesOf(reports[name], { folded: false }), space.text('report', name))).toEqual([]);
  expect(sentencesOf(await server.data('balance', { run: name }))).toEqual(sentences);
  expect(sentencesOf(await simulate({ game: planted(name), games: 6000, seed: 1, workers: 1 }))).toEqual(sentences);
});

test('a seat that suits a faction, and a faction seated twice, are among those sentences', () => {
  const { bySeat, repeats } = reports['home-seat'];
  expect(bySeat.effects.map(({ entrant, seat }) => `${entrant} ${seat}`).sort()).toEqual(['cats blue 2', 'cats red 2']);
  // Of the 20 tables of 3 from 6, 8 have no repeat.
  expect(repeats).toContain('one faction twice in about 60% of games');
});

test('two runs are compared in the words of sim compare', async () => {
  const { verdict } = space.json('compare', planted('mirror'), ...PLAY, '--to-set', 'edge=50');
  expect(verdict).toContain('Seat 0 fell');
  expect((await server.data('changes', { before: 'mirror', after: 'even' })).verdict).toBe(verdict);
});

test('a table says a trait once, and never calls a side by its strategy', () => {
  expect(space.text('report', 'tie')).not.toContain('beast:');
  expect(space.text('report', 'traits')).toMatch(/1 +beast:owl +[\d.]+%/);
});

test('the terminal gives no odds for a vacancy that is not one, and knows a final from a heat', () => {
  const text = space.text('report', 'campaign');
  expect(text).not.toContain('Nobody');
  expect(text).toMatch(/The Cup: who holds.*After heat, in % +start +1 +2 +final\n.*A place in the final: who holds/s);
});

inChromium('the pages of planted games', (visit) => {
  const open = (address) => visit(new URL(address, server.url).href);
  const textOf = async (page) => {
    await page.locator('footer').first().waitFor();
    return page.locator('body').textContent();
  };

  test.each(GAMES)('of %s, the views and the export say what the report does', async (name) => {
    const sentences = sentencesOf(reports[name]);
    let views = '';
    for (const view of ['balance', 'findings', ...(name === 'campaign' ? ['titles'] : [])]) {
      views += await textOf(await open(`/${view}?run=${name}`));
    }
    expect(lacking(sentences, views)).toEqual([]);
    space.text('export', name, '--out', `${name}.html`);
    expect(
      lacking(sentences, await textOf(await visit(pathToFileURL(join(space.folder, `${name}.html`)).href))),
    ).toEqual([]);
  });

  describe('where the players are alike', () => {
    test('Balance charts their seats, and does not rank them', async () => {
      const page = await open('/balance?run=mirror');
      await chart(page, 'seats').waitFor();
      expect(await chart(page, 'ranking').count()).toBe(0);
    });

    test('Compare charts the change in their seats', async () => {
      const page = await open('/compare?before=mirror&after=even');
      await textsOf(page.locator('.headline p').first()).toEqual([
        saying`… Seat 0 fell from ${about(70)}% to ${about(50)}% …`,
      ]);
      await textsOf(chart(page, 'score-changes').locator('h2')).toEqual(['1 rose, 1 fell, and 0 stayed within noise']);
      expect(await page.locator('main').textContent()).not.toContain('random');
    });
  });

  test('Counters charts a result for each opponent that it speaks of', async () => {
    const page = await open('/findings?run=unlike-sides');
    await expect.poll(() => targets(page, 'counters').count()).toBe(2);
  });

  test('a side shown by its trait still leads to its games', async () => {
    const page = await open('/balance?run=traits');
    await chart(page, 'ranking').locator('a').first().click();
    await expect
      .poll(() => page.locator('.found li').allTextContents())
      .toContainEqual(expect.stringContaining('beast:owl won'));
  });

  test('Title odds counts the final apart, names the move that its chart shows, and has no false vacancy', async () => {
    const page = await open('/titles?run=campaign&title=A place in the final');
    await textsOf(chart(page, 'title-rounds').locator('h2')).toEqual([
      saying`The largest move is by Fast, from ${about(50, 3)}% after heat 1 to ${about(75, 3)}% at the end`,
    ]);
    const text = await textOf(page);
    expect(text).toContain('6,000 regattas of 2 heats and the final');
    expect(text).not.toContain('Nobody');
  });

  test('a campaign that the field did not win is listed as lost', async () => {
    const page = await open('/replay?run=campaign&entrant=Slow&result=loss');
    await expect.poll(() => page.locator('.found li').first().textContent()).toContain('Slow lost');
  });
});
