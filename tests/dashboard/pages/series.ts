import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { chart, csvOfChart, expectToFitPhone, targets, textsOf } from '../browser.js';

const NAME = '<img src=x onerror=alert(1)>';
const GAME = `export default { start: () => ({ points: [0, 0] }),
  step({ points }, table) {
    const seat = table.roll(2) - 1;
    table.count?.('blows', table.roll(3) === 1 ? 'jab' : '${NAME}', { seat });
    if (++points[seat] === 6) return { top: [seat] };
  },
  seatSeries: { points: { standing: 'highest', of: ({ points }, seat) => points[seat] } } };`;

export function series({ space, open, run }) {
  test('the view and the export draw what the report has, keep a name as text, and fit a phone', async () => {
    space.write('first-to-six.js', GAME);
    const { unfolding, findings } = run('six', 'first-to-six.js');
    const [[points], [blows]] = [unfolding.series, unfolding.counts];
    const page = await open('/series?run=six');
    const onTheLead = ['leadChanges', 'runaway', 'decided'].map((name) => findings[name].sentences[0]);
    await textsOf(page.locator('.card h2')).toEqual([points.sentence, ...onTheLead, blows.sentence]);
    await expect.poll(() => targets(page, 'series-points').count()).toBe(2 * points.times.length);
    const ends = (await csvOfChart(page, 'series-points')).filter(({ clock }) => clock === 'end');
    expect(ends[0]).toMatchObject({ of: 'winners', count: '300', p10: '6', p90: '6' });
    await textsOf(chart(page, 'counts-blows').locator('td:first-child')).toEqual([NAME, 'jab']);
    await expectToFitPhone(page);

    space.text('export', 'six', '--out', 'six.html');
    const exported = await open(pathToFileURL(join(space.folder, 'six.html')).href);
    await expect.poll(() => targets(exported, 'series-points').count()).toBe(2 * points.times.length);
    await textsOf(chart(exported, 'counts-blows').locator('td:first-child')).toEqual([NAME, 'jab']);
  });
}
