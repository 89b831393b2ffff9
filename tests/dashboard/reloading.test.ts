import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mergedRules } from '../../dashboard/server/saves/merge-rules.js';
import { faultForPages, saveBetween } from '../../dashboard/server/saves/news.js';
import { ruleDifferences } from '../../sim/base/card-lists.js';
import { workspace } from '../support/cli.js';
import { button, expectToFitPhone, inChromium, textsOf } from './browser.js';
import { type Served, serve } from './served.js';

describe("a run's edits over saved defaults", () => {
  const cardLists = [{ key: 'cards', source: 'cards.csv' }];
  const [ant, bee, cat] = [{ cost: 1 }, { cost: 2 }, { cost: 3 }];
  const OLD = { goal: 10, hand: 3, steps: [1, 2], cards: { ant, bee } };

  test.each([
    ['an edit beside a saved change', { goal: 20 }, { hand: 4 }, { goal: 20, hand: 4 }],
    ['a save over an edit', { goal: 20, hand: 5 }, { goal: 30 }, { goal: 30, hand: 5 }],
    ['a save of the very edit', { goal: 20 }, { goal: 20 }, { goal: 20 }],
    ['an edit to a key that has gone', { goal: 20 }, { goal: undefined }, { goal: undefined }],
    ['two places of one list', { steps: [7, 2] }, { steps: [1, 9] }, { steps: [7, 9] }],
    ['a list that the run made longer', { steps: [1, 2, 3] }, { hand: 4 }, { steps: [1, 2, 3], hand: 4 }],
    ['a list that the save made longer', { steps: [7, 2] }, { steps: [1, 2, 3] }, { steps: [1, 2, 3] }],
    ['a card cut by the run', { cards: { bee } }, { cards: { ant, bee, cat } }, { cards: { bee, cat } }],
    ['a card cut by the save', { cards: { ant: cat, bee } }, { cards: { bee } }, { cards: { bee } }],
    ['a card added', { cards: { ant, bee, cat } }, { cards: { ant: bee, bee } }, { cards: { ant: bee, bee, cat } }],
    ['a new order', { cards: { bee, ant } }, { cards: { ant, bee: cat } }, { cards: { bee: cat, ant } }],
  ])('%s', (_title, edited, saved, expected) => {
    const stored = (value) => JSON.parse(JSON.stringify(value));
    const played = { rules: { ...OLD, ...edited }, cardLists };
    const ruleChanges = stored(ruleDifferences(OLD, played));
    const merged = mergedRules({ ...played, ruleChanges }, { rules: stored({ ...OLD, ...saved }), cardLists });
    // As text, since the order of cards counts.
    expect(JSON.stringify(merged)).toBe(JSON.stringify({ ...OLD, ...expected }));
  });
});

test.each([
  ['/home/al/my games/game.ts:7: Unexpected "/"', 'game.ts:7: Unexpected "/"'],
  ['my games/game.ts, in my games/lib/dice.ts:3: no', 'game.ts, in dice.ts:3: no'],
  ['../shared/names.yaml:2: 1/2 is not a name', 'names.yaml:2: 1/2 is not a name'],
  ['my games/game.ts:1: Could not resolve "./dice.ts"', 'game.ts:1: Could not resolve "./dice.ts"'],
  ['./my games/game.ts: it took over 15 s (BALANCELAB_PLUGIN_SECONDS sets the limit)', 'game.ts: it took over 15 s'],
])('a page is not told the folders in %s', (message, shown) => {
  const files = ['/home/al/my games/game.ts', '/home/al/my games/lib/dice.ts', '/home/shared/names.yaml'];
  expect(faultForPages(message, ['./my games/game.ts', ...files])).toBe(shown);
});

test('a workbook that is saved with other bytes is news only if a value has changed', () => {
  const edition = (bytes, goal) => ({
    id: bytes,
    plugins: [{ kind: 'game' as const, file: 'game.ts', hash: 'same', code: '' }],
    sources: new Map(),
    copies: new Map([['/cards.xlsx', Buffer.from(bytes)]]),
    games: [],
    own: [{ name: 'game', file: 'game.ts', defaults: { rules: { goal } }, variants: {}, reads: ['/cards.xlsx'] }],
  });
  expect(saveBetween(edition('a', 1), edition('b', 1))).toBeUndefined();
  expect(saveBetween(edition('a', 1), edition('b', 2))?.files).toEqual(['cards.xlsx']);
});

/** A game's `total` tells which files played it. While there is a file called `gate`, the first version waits. */
const GAME = `import { sheet } from 'balancelab';
import { existsSync } from 'node:fs';
import { BONUS } from './parts/bonus';
export default {
  name: 'sums',
  rules: { extra: 0, cards: sheet('cards.csv', { worth: 'number' }) },
  variants: { big: { extra: 10_000 } },
  builds: { stats: { luck: [0, 9] }, roster: [{ name: 'Al', luck: 1 }, { name: 'Bo', luck: 2 }] },
  start: (_players, { extra, cards }) => ({ total: BONUS + extra + cards.ant.worth + cards.bee.worth }),
  step(state, table) {
    while (state.total < 300 && existsSync('gate')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    return { top: [table.choose(0, [0, 1])] };
  },
  measures: { total: ({ total }) => total },
};`;

describe('a served game whose files are saved', () => {
  const space = workspace();
  const pathOf = (name) => join(space.folder, 'my game', name);
  const write = (name, text) => space.write(join('my game', name), text);
  const edit = (name, from, to) => write(name, readFileSync(pathOf(name), 'utf8').replace(from, to));
  let served: Served;
  beforeAll(async () => {
    write('game.js', GAME);
    write('parts/bonus.js', 'export const BONUS = 100;');
    write('cards.csv', 'name,worth\nant,2\nbee,10\n');
    write('bot.js', 'export default () => 0;');
    // No test waits for the watchdog, and none should meet it on a slow machine.
    space.env.BALANCELAB_PLUGIN_SECONDS = '600';
    served = await serve(space, '--plugin', pathOf('game.js'), '--plugin', 'my game/bot.js');
  });
  afterAll(() => served.stop());

  async function judged() {
    await expect.poll(async () => (await served.data('saved')).reading, { timeout: 120_000 }).toBe(false);
    return served.data('saved');
  }
  async function finished({ body }) {
    const job = await served.job(body.id ?? expect.fail(body.error));
    expect(job.error).toBeNull();
    return job;
  }
  const FIELD = { game: 'sums', games: 20, entrants: ['Al', 'Bo'], strategies: ['my game/bot.js'] };
  const play = async (request) => (await finished(await served.post('play', { ...FIELD, ...request }))).runs[0];
  const trySave = async (run) => served.post('try-save', { save: (await judged()).save.id, run });
  const totalOf = async (run) => (await served.data('replay', { run, game: 0 })).measures.total;

  test('files that do not work leave the last good ones in use, and mending them is no news', async () => {
    const good = await judged();
    edit('cards.csv', 'bee,10', 'bee,ten');
    expect(await judged()).toEqual({ ...good, fault: 'cards.csv:3: cards.bee.worth must be a number, not "ten"' });
    rmSync(pathOf('cards.csv'));
    edit('parts/bonus.js', 'export const BONUS = 100;', "\nexport { BONUS } from './later';");
    expect((await judged()).fault).toBe('bonus.js:2: Could not resolve "./later" (imported by game.js)');
    // A study plans in a process that is started for it.
    const study = { kind: 'compare', play: FIELD, options: { toSet: ['extra=1'] } };
    await finished(await served.post('study', study));
    expect((await served.data('rules', { game: 'sums' })).rules.cards).toEqual({
      ant: { worth: 2 },
      bee: { worth: 10 },
    });

    write('parts/later.js', "require('node:fs').writeFileSync('looping', '');\nfor (;;);\nexport const BONUS = 100;");
    await expect.poll(() => existsSync(join(space.folder, 'looping')), { timeout: 120_000 }).toBe(true);
    expect(await served.data('saved')).toMatchObject({ reading: true, edition: good.edition });
    write('parts/bonus.js', 'export const BONUS = 100;');
    write('cards.csv', 'name,worth,flavour\nant,2,Small\nbee,10,Busy\n');
    expect(await judged()).toEqual(good);
  });

  test("code that fails only in play is refused, and a save's variants, roster and strategies all show", async () => {
    const before = await play({ name: 'first', rules: ['big'] });
    edit('game.js', 'table.choose', 'tabel.choose');
    expect((await judged()).fault).toBe('a trial game failed: game.js:12: ReferenceError: tabel is not defined');

    const gate = space.write('gate', '');
    const going = await served.post('trial', { game: 'sums', mode: 'standard', seed: 1, games: 20, set: ['extra=1'] });
    write('game.js', GAME.replace('10_000', '20_000').replace('luck: 2', 'luck: 7'));
    write('parts/bonus.js', 'export const BONUS = 300;');
    write('bot.js', 'export default () => 1;');
    expect(await judged()).toMatchObject({
      fault: null,
      save: {
        files: ['game.js', 'bonus.js', 'bot.js'],
        games: [{ changes: [{ key: 'extra', from: 10_000, to: 20_000, variant: 'big' }] }],
        strategies: ['my game/bot.js'],
      },
    });
    // The trial's second run starts after the save, and still has the code with which the job began.
    rmSync(gate);
    const [, second] = (await finished(going)).runs;
    const hashes = [before, second].map(async (run) => (await served.data('plan', { run })).versions.plugins[0].hash);
    expect(await hashes[1]).toBe(await hashes[0]);

    const [after] = (await finished(await trySave(before))).runs;
    const { measures, seats } = await served.data('replay', { run: after, game: 0 });
    expect(measures.total).toBe(20_312);
    expect(seats.map(({ result }) => result)).toEqual(['loss', 'win']);
    expect(seats.map(({ members }) => members[0].luck).sort()).toEqual([1, 7]);

    await served.data('balance', { run: before });
    expect((await served.get('replay', { run: before, game: 0 })).body.error).toMatch(/^this run .* earlier game\.js,/);
    const ages = await Promise.all([before, after].map((run) => served.data('outdated', { run })));
    expect(ages.map(({ note, severalSaves }) => [note !== null, severalSaves])).toEqual([
      [true, false],
      [false, false],
    ]);
    expect((await finished(await served.post('run-as-saved', { run: before }))).runs).toEqual([after]);
    // For a run made since the save, "before" is played by the code in memory, and so is the stored run again.
    expect((await finished(await trySave(after))).runs).toEqual([before, after]);
  });

  test('the code kept in a run is not run for a comparison, and no request names a path', async () => {
    const marker = join(space.folder, 'it ran');
    space.write(
      'stranger.js',
      `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');\nexport default () => 0;`,
    );
    space.text('run', 'my game/game.js', '--strategy', './stranger.js', '--games', '20', '--name', 'stranger');
    rmSync(marker);
    expect((await trySave('stranger')).body.error).toBe(
      'this run needs stranger.js, which the dashboard was not given',
    );
    expect((await trySave(pathOf('game.js'))).status).toBe(400);
    expect((await served.post('try-save', { save: 'an earlier one' })).body.error).toContain('no longer the latest');
    expect(existsSync(marker)).toBe(false);
  });

  inChromium('the page', (visit) => {
    test('shows a fault, then what was saved, and goes from there to before and after', async () => {
      const run = await play({ name: 'edited', set: ['extra=1000', 'cards.bee.worth=5'] });
      const page = await visit(`${served.url}/balance?run=${run}`);
      const notices = page.getByRole('region', { name: 'Saved files' });
      await button(notices, 'Dismiss').click();
      edit('parts/bonus.js', '300', '300 +');
      await textsOf(notices.locator('code')).toEqual(['bonus.js:1: Unexpected ";" (imported by game.js)']);
      edit('parts/bonus.js', '300 +', '300');
      // As an editor may save: a new file in place of the old one, and in several writes.
      write('new.tmp', 'name,worth\nant,2\n');
      renameSync(pathOf('new.tmp'), pathOf('cards.csv'));
      appendFileSync(pathOf('cards.csv'), 'bee,20\n');
      await textsOf(notices.locator('li, code')).toEqual(['cards.bee.worth 10 → 20']);
      await page.reload();
      await notices.getByText('Uses the seed and entrants of “edited”.').waitFor();
      await notices.getByText('does not have what you saved for cards.bee.worth.').waitFor();
      await expectToFitPhone(page);
      await button(page, 'Run before and after').press('Enter');
      await page.waitForURL(/\/compare/);
      const { searchParams } = new URL(page.url());
      const [before, after] = [searchParams.get('before'), searchParams.get('after')];
      // The run's edit of `extra` stays, and that of the bee gives way to the save.
      expect([before, await totalOf(before), await totalOf(after)]).toEqual([run, 1307, 1322]);
      expect((await served.data('changes', { before, after })).paired).toBe(true);
      expect((await served.data('outdated', { run: 'first' })).severalSaves).toBe(true);
      await textsOf(notices).toEqual([]);
    });
  });
});
