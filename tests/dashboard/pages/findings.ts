import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { button, chart, expectToFitPhone, textsOf } from '../browser.js';

export function findings({ space, open }) {
  test('the concerns lead, each with its chart and next steps; the export has them without links', async () => {
    const entrants = ['--entrant', 'Amazing Grace', '--entrant', 'Bludgeon', '--mode', 'tag'];
    const { attention, run } = space.json(
      'run',
      ...entrants,
      '--games',
      '1000',
      '--seed',
      '1',
      '--workers',
      '1',
      '--name',
      'uneven',
    );
    const headlines = attention.concerns.map(({ headline }) => headline);
    expect(headlines[0]).toBe('Amazing Grace is much stronger than Bludgeon');
    const page = await open('/findings?run=uneven');
    await textsOf(page.locator('.concern h2')).toEqual(headlines);
    expect((await page.locator('main').textContent()).match(/A score is/g)).toHaveLength(1);
    await expect.poll(() => page.locator('.found-nothing dd').first().isVisible()).toBe(false);

    const first = page.locator('.concern').first();
    const addressOf = async (name) => new URL(await first.getByRole('link', { name }).getAttribute('href'), page.url());
    const fix = await addressOf('Try a fix');
    expect([fix.pathname, fix.searchParams.get('run')]).toEqual(['/studies', run]);
    expect(fix.searchParams.getAll('targets')).toEqual(attention.concerns[0].steps[1].targets);
    await button(first, 'Table').click();
    await textsOf(chart(page, 'concern-entrants').locator('th')).toEqual(['Entrant', 'Score', '95% interval']);
    await expectToFitPhone(page);
    await first.getByRole('link', { name: 'See such bouts' }).click();
    await textsOf(page.locator('.found li')).toEqual(Array(20).fill(expect.stringContaining('Amazing Grace won')));

    // A search plays the whole run, so a filtered view offers no target.
    await open('/findings?run=uneven&opponent=Bludgeon');
    await textsOf(page.locator('.concern h2')).toEqual(expect.arrayContaining([headlines[0]]));
    expect((await addressOf('Try a fix')).pathname).toBe('/rules');

    space.text('export', 'uneven', '--out', 'uneven.html');
    await open(pathToFileURL(join(space.folder, 'uneven.html')).href);
    await textsOf(page.locator('.concern h2')).toEqual(headlines);
    expect(await page.locator('a, .steps, .standing-steps').count()).toBe(0);
  });
}
