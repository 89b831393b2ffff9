import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chart, expectToFitPhone, figures, textsOf } from '../browser.js';

// The side wins on `reach` or less on a d20, and a Clover adds its luck.
const GAME = `export default { seats: 1, start: () => ({}),
  rules: { reach: 4, charms: { Clover: { luck: 8 }, Pebble: { luck: 0 } } },
  step: (_state, table, { reach, charms }) =>
    ({ top: reach + charms[table.choose(0, ['Clover', 'Pebble'])].luck >= table.roll(20) ? [0] : [] }),
  strategies: { first: (_state, options) => options[0] } };`;

export function tables({ space, open, run }) {
  test('a table has the figures of its chart, and a download is named for its run', async () => {
    run('première try');
    const page = await open('/balance?run=première try');
    for (const [name, column] of Object.entries({ ranking: 2, finish: 4 })) {
      await figures(page, name).first().waitFor();
      const drawn = await figures(page, name).allTextContents();
      await chart(page, name).getByRole('button', { name: 'Table' }).click();
      await textsOf(chart(page, name).locator(`td:nth-child(${column})`)).toEqual(drawn);
      await textsOf(chart(page, name).locator(`td:nth-child(${column + 1})`)).toEqual(
        drawn.map(() => expect.stringMatching(/^<?[\d.]+% to [\d.]+%$/)),
      );
    }
    const save = chart(page, 'ranking').getByRole('button', { name: /as CSV/ });
    const [file] = await Promise.all([page.waitForEvent('download'), save.click()]);
    expect(file.suggestedFilename()).toBe('première-try-ranking.csv');
    expect(readFileSync(await file.path(), 'utf8')).toMatch(/^\uFEFFentrant,build,strategy,score,/);
    await expectToFitPhone(page);
  });

  test("a sweep's colours span its values, and a worth leads to a fix", async () => {
    space.write('charms.js', GAME);
    const study = (...words) => space.json(...words, 'charms.js', '--games', '300', '--seed', '1');
    const sweep = study('sweep', '--vary', 'reach=4,5', '--vary', 'charms.Clover.luck=8,9');
    const page = await open(`/studies?study=${sweep.study}`);
    await textsOf(figures(page, 'sweep')).toHaveLength(4);
    const cells = (await figures(page, 'sweep').allTextContents()).sort();
    await textsOf(chart(page, 'sweep').locator('.legend')).toEqual([`Score ${cells[0]}${cells[3]}`]);

    const worth = study('worth');
    await open(`/studies?study=${worth.study}`);
    const link = new URL(await page.getByRole('link', { name: 'Try a fix' }).first().getAttribute('href'), page.url());
    expect(Object.fromEntries(link.searchParams)).toMatchObject({
      kind: 'tune',
      game: worth.game,
      targets: worth.findings[0].fix.targets[0],
      vary: 'charms.Clover.luck=4..12',
    });
  });
}
