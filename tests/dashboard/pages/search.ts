import { expect, test } from 'vitest';
import { button, csvOfChart, downloaded, expectToFitPhone, textsOf } from '../browser.js';

export function search({ open }) {
  const studyOf = async (page) => {
    await page.waitForURL(/study=/);
    const address = new URL(page.url());
    return (await fetch(new URL(`/api/study${address.search}`, address))).json();
  };
  const fill = async (page, fields) => {
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
    await button(page, 'Start study').click();
  };

  test('a tune started on the page shows its changes and gives its rules file', async () => {
    const page = await open('/studies?kind=tune', { refusals: true });
    const fields = { Targets: 'measure: attacks, max: 15', 'Most games': '2k', Seed: '1' };
    await fill(page, { ...fields, 'Keys that may vary': 'timeLimit=40..5' });
    await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('is empty')]);
    await fill(page, { 'Keys that may vary': 'timeLimit=5' });

    const { verdict, overlay, after } = await studyOf(page);
    await textsOf(page.locator('h1')).toEqual([verdict]);
    await page.getByRole('row', { name: "timeLimit 40 5 the author's" }).waitFor();
    expect(await downloaded(page, button(page, 'Download the rules file'))).toBe(overlay);
    const [row] = await csvOfChart(page, 'means-null-15');
    expect(+row.after).toBe(after.findings[0].value);
    await expectToFitPhone(page);
  });

  test('the best builds are shown with their fresh scores and their SPECs', async () => {
    const page = await open('/studies?kind=best');
    await fill(page, { 'Only builds with': 'strength=3..4', Winners: '2', 'Games in all': '5k', Seed: '1' });
    const { builds, yardstick } = await studyOf(page);
    const rows = await csvOfChart(page, 'best');
    expect(rows.map(({ spec, score }) => [spec, +score])).toEqual(
      [...builds, yardstick].map(({ spec, score }) => [spec, score]),
    );
    await page.getByText(`--entrant ${builds[0].spec}`).waitFor();
    await expectToFitPhone(page);
  });
}
