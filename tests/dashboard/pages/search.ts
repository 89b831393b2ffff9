import { expect, test } from 'vitest';
import {
  button,
  csvOfChart,
  downloaded,
  expectToFitPhone,
  field,
  link,
  textsOf,
  withoutSuggestions,
} from '../browser.js';

export function search({ space, open }) {
  const studyOf = async (page) => {
    await page.waitForURL(/study=/);
    const address = new URL(page.url());
    return (await fetch(new URL(`/api/study?study=${address.searchParams.get('study')}`, address))).json();
  };
  const fill = async (page, fields) => {
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
  };

  test('a tune started on the page shows its changes and gives its rules file', async () => {
    const page = await open('/studies?kind=tune', { refusals: true });
    await field(page, 'Add a target').selectOption('measure: "attacks"');
    await withoutSuggestions(page);
    await field(page, 'Add a value').selectOption('timeLimit');
    await fill(page, { 'At most': '15', 'Most games': '2k', Seed: '1', From: '40', To: '5', 'In steps of': '35' });
    await button(page, 'Find a fix').click();
    await textsOf(page.getByRole('group', { name: 'value 1' }).getByRole('alert')).toEqual([
      expect.stringContaining('is empty'),
    ]);
    await fill(page, { From: '5', To: '40' });
    await button(page, 'Find a fix').click();

    const { verdict, overlay, after } = await studyOf(page);
    await textsOf(page.locator('h1')).toEqual([verdict]);
    await page.getByRole('row', { name: "timeLimit 40 5 the author's" }).waitFor();
    expect(await downloaded(page, button(page, 'Download the rules file'))).toBe(overlay);
    const [row] = await csvOfChart(page, 'means-null-15');
    expect(+row.after).toBe(after.findings[0].value);
    await expectToFitPhone(page);
    await link(page, 'Open in Rules').click();
    await expect.poll(() => page.locator('[name="timeLimit"].changed').inputValue()).toBe('5');
  });

  test('the best builds are shown with their fresh scores, and can be played', async () => {
    const page = await open('/studies?kind=best');
    await field(page, 'Add a limit').selectOption('strength');
    await fill(page, { From: '3', Winners: '2', 'Games in all': '5k', Seed: '1' });
    await button(page, 'Find the best').click();
    const { builds, yardstick } = await studyOf(page);
    const rows = await csvOfChart(page, 'best');
    expect(rows.map(({ spec, score }) => [spec, +score])).toEqual(
      [...builds, yardstick].map(({ spec, score }) => [spec, score]),
    );
    await expectToFitPhone(page);
    await link(page, 'Play these picks').click();
    await field(page, 'Name of opponent 15').waitFor();
    await field(page, 'Games').fill('60');
    await expectToFitPhone(page);
    await button(page, 'Start run').click();
    await page.waitForURL(/findings/);
    const played = space.json('report', new URL(page.url()).searchParams.get('run'));
    expect(played.entrants.map(({ build }) => build)).toEqual(builds.map(({ label }) => label));
    expect(played.against).toHaveLength(15);
  });
}
