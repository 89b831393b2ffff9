import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { percent } from '../../../sim/reports/format.js';
import { button, chart, csvOfChart, figures, targets, textsOf } from '../browser.js';
import { AWKWARD_ENTRANTS, AWKWARD_NAMES } from '../served.js';

/** What does not depend on the game. It starts with no runs. */
export function general({ space, open, run }) {
  test('with no runs, one click makes the first', async () => {
    const page = await open('/');
    await page.getByRole('button', { name: /first run/ }).click();
    await page.waitForURL(/\/balance/);
    await textsOf(page.locator('h1')).toEqual([space.json('report').verdict.balance]);
  });

  test('a chart is used by keyboard, with tooltips, and a histogram bar leads to games of its length', async () => {
    const page = await open(`/balance`);
    await targets(page, 'lengths').first().waitFor();
    await chart(page, 'lengths')
      .getByRole('button', { name: /as CSV/ })
      .focus();
    for (const key of ['Tab', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    const tip = await targets(page, 'lengths').nth(2).getAttribute('aria-label');
    await textsOf(page.getByRole('tooltip')).toEqual([tip]);
    await page.keyboard.press('Enter');
    await textsOf(page.locator('.found small')).toHaveLength(20);
    const [least, most = least] = tip.split('\n')[0].match(/\d+/g).map(Number);
    const lengths = (await page.locator('.found small').allTextContents()).map((text) =>
      parseInt(text.split('·')[1], 10),
    );
    expect(lengths.filter((length) => !(length >= least && length <= most))).toEqual([]);
  });

  test('a run shows its progress, and can be cancelled', async () => {
    const page = await open('/');
    await page.getByLabel('Games').fill('1e8');
    await button(page, 'Start run').click();
    await page.locator('progress:not([value="0"])').first().waitFor();
    await button(page, 'Cancel').first().click();
    await page.getByText(/^Note: Cancelled after [1-9]/).waitFor();
    await page.getByText('incomplete, of 100,000,000').waitFor();
  });

  test('filters narrow the Balance view, and a mode leads to its latest run', async () => {
    const royale = run('royale', '--mode', 'royale');
    const { entrants, matchups } = run('mixed', '--roster', 'builtin', '--strategy', 'steady', '--strategy', 'flyer');
    const page = await open(`/balance?run=mixed`);
    const ranking = figures(page, 'ranking');
    const shown = (standings) => standings.toSorted((a, b) => b.score - a.score).map(({ score }) => percent(score));
    await page.getByLabel('Strategy', { exact: true }).selectOption('flyer');
    await textsOf(ranking).toEqual(shown(entrants.filter(({ strategy }) => strategy === 'flyer')));
    await page.getByLabel('Opponent', { exact: true }).selectOption(entrants[0].label);
    await textsOf(ranking).toEqual(
      shown(matchups.filter((each) => each.opponent === entrants[0].label && each.entrant.endsWith('(flyer)'))),
    );
    await page.getByLabel('Mode').selectOption('royale');
    await textsOf(ranking).toEqual(shown(royale.entrants));
    await textsOf(figures(page, 'seats')).toEqual(royale.seats.map(({ score }) => percent(score)));
    await textsOf(figures(page, 'flags')).toEqual([percent(royale.flags.wentFirst.score)]);
  });

  test('names stay text in every view, in downloads and in the exported report', async () => {
    const { verdict } = run('awkward', '--strategy', 'steady', ...AWKWARD_ENTRANTS);
    space.text('export', '--out', 'report.html');
    const page = await open(`/balance?run=awkward`);
    const labels = async (where) => (await csvOfChart(where, 'ranking')).map(({ entrant }) => entrant).sort();
    expect(await labels(page)).toEqual(AWKWARD_NAMES.with(1, "'=1+1").sort());
    for (const name of ['Compare', 'Replay', 'SQL']) {
      await page.getByRole('link', { name, exact: true }).click();
      if (name === 'SQL') await button(page, 'Run query').click();
      await page.locator('td, .chip, .found small').getByText(AWKWARD_NAMES[0]).first().waitFor();
      expect(await page.locator('img').count()).toBe(0);
    }

    const exported = await open(pathToFileURL(join(space.folder, 'report.html')));
    await textsOf(exported.locator('h1')).toEqual([verdict.balance]);
    await targets(exported, 'matchups').first().hover();
    await textsOf(exported.getByRole('tooltip')).toEqual([expect.stringContaining(' against ')]);
    expect(await labels(exported)).toEqual(AWKWARD_NAMES.with(1, "'=1+1").sort());
    expect(await exported.locator('img, a').count()).toBe(0);
  });

  test('a bad edit, a bad form and a damaged run each get a message, and the rest works', async () => {
    const page = await open(`/rules`, { refusals: true });
    await page.locator('input[name="timeLimit"]').fill('soon');
    await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('timeLimit')]);
    expect(await button(page, 'Run before and after').isDisabled()).toBe(true);

    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByLabel('Entrants').fill('Ace,speed=9,strength=0,stamina=0');
    await button(page, 'Start run').click();
    await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('speed must be from 0 to 4, not 9')]);

    const broken = run('broken', '--strategy', 'steady');
    writeFileSync(join(broken.path, 'manifest.json'), '{');
    await page.getByText(`run ${broken.run} cannot be opened`).waitFor();
    await page.getByRole('link', { name: 'mixed' }).click();
    await targets(page, 'ranking').first().waitFor();
  });

  test('the theme follows the system, until one is picked', async () => {
    const page = await open('/', { colorScheme: 'dark' });
    const lightness = () =>
      page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    expect(await lightness()).toBeLessThan(60);
    await page.getByLabel('Theme').selectOption('light');
    await page.reload();
    await expect.poll(lightness).toBeGreaterThan(200);
    await page.getByLabel('Theme').selectOption('auto');
  });
}
