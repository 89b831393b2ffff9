import { expect, test } from 'vitest';
import { button, chart, csvOfChart, textsOf } from '../browser.js';

export function asking({ open, run }) {
  const pair = (stats) => ['--entrant', `Ace,${stats},stamina=0`, '--entrant', 'Bludgeon'];

  test('Compare starts from a like run, says what differs, and lets its picks be cleared', async () => {
    const before = run('quick-ace', ...pair('speed=4,strength=0'));
    run('caged-ace', '--mode', 'cage', ...pair('speed=4,strength=0'));
    run('slow-ace', ...pair('speed=1,strength=3'), '--set', 'timeLimit=39');
    const page = await open('/compare?run=slow-ace');
    await button(page, 'Clear picks').click();
    await page.reload();
    await page.getByText('Pick two entrants to compare.').waitFor();

    await page.getByRole('link', { name: 'Two runs' }).click();
    await textsOf(page.locator('h1')).toEqual([expect.stringMatching(/^The gap between .* narrowed, from/)]);
    expect(new URL(page.url()).searchParams.get('before')).toBe(before.run);
    await textsOf(chart(page, 'rebuilt').locator('td')).toEqual(['Ace', 'Spd4 Str0 Sta0', 'Spd1 Str3 Sta0']);
    expect(await page.getByRole('link', { name: 'Open these rules' }).getAttribute('href')).toBe('/rules?run=slow-ace');
  });

  test('SQL points at an error, links games to their runs, downloads every row, and keeps what was typed', async () => {
    const page = await open('/sql?run=quick-ace&with=slow-ace', { refusals: true });
    const editor = page.getByLabel('Query', { exact: true });
    const ask = async (sql) => {
      await editor.fill(sql);
      await button(page, 'Run query').click();
    };
    await ask('SELECT game,\n  scoer FROM seats');
    await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('Line 2, column 3: ')]);
    await expect
      .poll(() => editor.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd)))
      .toBe('scoer');

    await ask('SELECT game, run, seat FROM seats ORDER BY game, run, seat');
    const rows = await csvOfChart(page, 'answer');
    expect(rows).toHaveLength(2 * 300 * 2);
    const links = chart(page, 'answer').locator('td a');
    expect(await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')))).toEqual(
      rows.slice(0, 1000).map((row) => `/replay?run=${row.run}&game=${row.game}`),
    );

    await editor.fill('SELECT 1 -- not yet run');
    await links.first().click();
    await page.goBack();
    await page.getByText('These rows answer an earlier query.').waitFor();
    await page.getByLabel('Second run').selectOption('');
    await page.getByText('These rows are from quick-ace and slow-ace.').waitFor();
    await page.reload();
    await button(page, 'Score by seat').click();
    await button(page, 'Undo').click();
    await expect.poll(() => editor.inputValue()).toBe('SELECT 1 -- not yet run');
    // The next suite to come here starts from a query that runs.
    await button(page, 'Redo').click();
  });
}
