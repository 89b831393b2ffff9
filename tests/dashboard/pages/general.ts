import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { percent } from '../../../sim/reports/format.js';
import { button, chart, csvOfChart, field, figures, link, targets, textsOf } from '../browser.js';
import { AWKWARD_ENTRANTS, AWKWARD_NAMES } from '../served.js';

/** What does not depend on the game. It starts with no runs. */
export function general({ space, open, run }) {
  test('with no runs, one click makes the first', async () => {
    const page = await open('/');
    await page.getByRole('button', { name: /first run/ }).click();
    await page.waitForURL(/\/findings/);
    await page.getByRole('heading', { name: space.json('report').attention.concerns[0].headline }).waitFor();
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

  test('a run shows its progress on every page, also after a reload, and can be cancelled', async () => {
    const page = await open('/');
    await field(page, 'Games').fill('1e8');
    await button(page, 'Start run').click();
    await page.locator('progress:not([value="0"])').first().waitFor();
    await link(page, 'Rules').click();
    await page.reload();
    await button(page, 'Cancel').click();
    await page.getByText(/Cancelled after [1-9]/).waitFor();
    await button(page, 'Dismiss').click();
    await link(page, 'Runs').click();
    await page.getByText('incomplete, of 100,000,000').waitFor();
  });

  test('filters narrow the Balance view and go from view to view, and only views that apply are offered', async () => {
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
    for (const view of ['Exact odds', 'SQL', 'Findings']) await link(page, view).click();
    expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
      run: 'mixed',
      strategy: 'flyer',
      opponent: entrants[0].label,
    });
    await link(page, 'Balance').click();
    await field(page, 'Run').selectOption(royale.run);
    await link(page, 'Exact odds').waitFor({ state: 'detached' });
    expect(await link(page, 'Title odds').count()).toBe(0);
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
    await textsOf(exported.locator('h1').last()).toEqual([verdict.balance]);
    await targets(exported, 'matchups').first().hover();
    await textsOf(exported.getByRole('tooltip')).toEqual([expect.stringContaining(' against ')]);
    expect(await labels(exported)).toEqual(AWKWARD_NAMES.with(1, "'=1+1").sort());
    expect(await exported.locator('img, a').count()).toBe(0);
  });

  test('a bad edit, a bad form and a damaged run each get a message, and the rest works', async () => {
    const page = await open(`/rules`, { refusals: true });
    await page.locator('input[name="timeLimit"]').fill('soon');
    await textsOf(page.locator('dd:has([name="timeLimit"]) .fault')).toEqual([expect.stringMatching(/^timeLimit/)]);
    expect(await button(page, 'Run before and after').isDisabled()).toBe(true);

    await link(page, 'Runs').click();
    await field(page, 'Games').fill('lots');
    await button(page, 'Start run').click();
    await textsOf(page.locator('.entry .fault')).toEqual([
      'Games must be a whole number from 1 to 100,000,000, not "lots"',
    ]);

    const broken = run('broken', '--strategy', 'steady');
    writeFileSync(join(broken.path, 'manifest.json'), '{');
    await page.locator(`.damaged[data-run="${broken.run}"]`).getByText('cannot be opened').waitFor();
    expect(await page.locator('main').textContent()).not.toContain(space.folder);
    await page.getByRole('link', { name: 'mixed' }).click();
    await link(page, 'Balance').click();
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
