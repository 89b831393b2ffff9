// Whole jobs, as a designer does them: from an empty folder, with no terminal, on runs of the usual size.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { workspace } from '../support/cli.js';
import {
  button,
  chart,
  downloaded,
  expectToFitPhone,
  field,
  inChromium,
  link,
  textsOf,
  withoutSuggestions,
} from './browser.js';
import { type Served, serve } from './served.js';

/** These wait for real studies, which on a busy machine take minutes. It only catches a hang. */
const PATIENCE = 400_000;
vi.setConfig({ testTimeout: PATIENCE });
afterAll(() => vi.resetConfig());

inChromium('journeys', (visit) => {
  const space = workspace();
  const PLUGIN = join('high-wind', 'game.ts');
  let server: Served;
  beforeAll(async () => {
    cpSync(join(PACKAGE_ROOT, 'examples', 'high-wind'), join(space.folder, 'high-wind'), { recursive: true });
    server = await serve(space, '--plugin', PLUGIN);
  });
  afterAll(() => server.stop());

  const inAddress = (page, key) => new URL(page.url()).searchParams.get(key);
  const typedIn = (locator) => expect.poll(() => locator.inputValue(), { timeout: 60_000 });
  const gapIn = ({ entrants }) =>
    Math.max(...entrants.map(({ score }) => score)) - Math.min(...entrants.map(({ score }) => score));

  /** A fresh seed would make each journey a different one. */
  async function firstRun(game) {
    const page = await visit(server.url);
    page.setDefaultTimeout(PATIENCE);
    await field(page, 'Game').selectOption(game);
    await button(page, 'Choose entrants and rules').click();
    await field(page, 'Seed').fill('1');
    await button(page, 'Start run').click();
    await page.waitForURL(/findings/);
    return page;
  }

  /** From a search's result to the file, and the run of its rules. */
  async function confirmAndDownload(page) {
    await textsOf(page.locator('h1')).toEqual([expect.stringMatching(/^Changing .* meets the targets/)]);
    await link(page, 'Open in Rules').click();
    await button(page, 'Run before and after').click();
    await page.waitForURL(/after=/);
    await page.reload();
    await chart(page, 'rule-differences').waitFor();
    const file = space.write('fix.yaml', await downloaded(page, button(page, 'Download rules file')));
    return { file, after: space.json('report', inAddress(page, 'after')) };
  }

  test('WrestleFest: a fault is found, and its fix tried, confirmed and downloaded', async () => {
    const page = await firstRun('wrestlefest');
    const run = inAddress(page, 'run');
    await page.getByRole('heading', { name: 'Speed is worth far more than strength' }).waitFor();
    await link(page, 'Try a fix').first().click();
    await withoutSuggestions(page);
    for (const key of ['followUp.target', 'bruteForce.hits']) await field(page, 'Add a value').selectOption(key);
    await field(page, 'To').last().fill('4');
    await page.goBack();
    await page.goForward();
    await page.reload();
    await typedIn(field(page, 'To').last()).toBe('4');

    // The result waits for whoever looks away.
    await button(page, 'Find a fix').click();
    await button(page, 'Cancel').waitFor();
    await link(page, 'SQL').click();
    await page.reload();
    await link(page, 'See the result').click();

    const { file, after } = await confirmAndDownload(page);
    await textsOf(page.locator('.results h1')).toEqual([expect.stringContaining('narrowed')]);
    expect([inAddress(page, 'before'), after.games]).toEqual([run, 100_000]);
    expect(gapIn(after)).toBeLessThan(gapIn(space.json('report', run)) / 2);
    expect(space.json('rules', '--rules', file).changes).toMatchObject(after.ruleChanges);

    const stale = page.getByText('Out of date.');
    await page.locator('[name="timeLimit"]').pressSequentially('12');
    await stale.waitFor();
    await button(page, 'Undo').click();
    await stale.waitFor({ state: 'detached' });
    expect(new URL(page.url()).searchParams.getAll('set')).toHaveLength(after.ruleChanges.length);
  });

  test('High Wind: a card is found wanting, and its fix tried, confirmed and downloaded', async () => {
    const page = await firstRun('high-wind');
    await link(page, 'Measure what each move and card is worth').click();
    await field(page, 'Games').fill('2000');
    await button(page, 'Measure worths').click();
    await link(page, 'Try a fix').first().click();
    await page.goBack();
    await link(page, 'Try a fix').first().click();
    await button(page, 'Find a fix').click();
    await page.waitForURL(/-tune-/);
    const { file, after } = await confirmAndDownload(page);
    expect(after.games).toBe(100_000);
    expect(after.ruleChanges[0].key).toMatch(/^kites\./);
    expect(space.json('rules', PLUGIN, '--rules', file).changes).toMatchObject(after.ruleChanges);
  });

  test('entrants are built in a table, and outlast another mode, Back, a reload and a restart', async () => {
    const page = await visit(server.url, { refusals: true });
    await field(page, 'Game').selectOption('wrestlefest');
    await button(page, 'Choose entrants and rules').click();
    const csv = 'Name;Speed;Strength;Stamina\nAçe;4;0;0\nOx;0;4;0\n';
    await field(page, 'Load a roster…').setInputFiles({
      name: 'mine.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(csv, 'latin1'),
    });
    await button(page, 'More speed of entrant 2').click();
    await textsOf(field(page, 'Points left of entrant 2')).toEqual(['1 over']);
    await textsOf(page.locator('.entrants tbody').nth(1).getByRole('alert')).toEqual([
      expect.stringMatching(/^The stats add up to 5/),
    ]);
    await button(page, 'Less strength of entrant 2').click();
    await page.getByText(/^A first look|too long to play for a first look/).waitFor();
    await expectToFitPhone(page);
    await page.setViewportSize({ width: 1280, height: 720 });

    await field(page, 'Mode').selectOption('cage');
    await link(page, 'Rules').click();
    await page.goBack();
    await page.reload();
    await typedIn(field(page, 'strength of entrant 2')).toBe('3');
    for (const step of ['Undo', 'Undo']) await button(page, step).click();
    await typedIn(field(page, 'strength of entrant 2')).toBe('4');
    await button(page, 'Redo').click();

    const silence = page.getByText('the dashboard is not answering');
    await server.stop();
    await silence.first().waitFor();
    await field(page, 'Name').fill('typed meanwhile');
    server = await serve(space, '--plugin', PLUGIN, '--port', new URL(server.url).port);
    await textsOf(silence).toEqual([]);
    await button(page, 'Start run').click();
    await page.waitForURL(/findings/);
    expect(space.json('report', 'typed meanwhile')).toMatchObject({
      mode: 'singles',
      entrants: [
        { label: 'Açe', build: 'Spd4 Str0 Sta0' },
        { label: 'Ox', build: 'Spd1 Str3 Sta0' },
      ],
    });
  });
});
