import { expect, test } from 'vitest';
import { chart, csvOfChart, expectToFitPhone, targets, textsOf } from '../browser.js';
import { AWKWARD_NAMES } from '../served.js';

const [AWKWARD] = AWKWARD_NAMES;
const DUEL = { entrants: [`"${AWKWARD}",speed=0,strength=4,stamina=0`, 'Crazy Joe'], strategy: 'steady' };
const SCENARIOS = {
  calm: { ...DUEL, drift: [], targets: [{ measure: 'attacks', min: 5 }] },
  moved: { ...DUEL, drift: [{ entrant: 'every', tolerance: '4%' }], targets: [{ measure: 'draws', max: '50%' }] },
};

export function checks({ space, open }) {
  test('a check made meanwhile appears, with the figures and the words of the command line', async () => {
    const page = await open('/checks');
    await page.getByText('There are no checks yet').waitFor();
    space.write('balance.yaml', JSON.stringify({ scenarios: SCENARIOS }));
    const flags = ['--seed', '1', '--workers', '1'];
    space.text('check', '--update', ...flags);
    const result = JSON.parse(space.sim('check', '--set', 'bruteForce.hits=4', '--json', ...flags).stdout);
    const [calm, moved] = result.scenarios;
    await textsOf(page.locator('h1')).toEqual(['The balance check failed in moved.']);
    await textsOf(page.locator('.verdict')).toEqual([calm.verdict, moved.verdict]);

    const drift = moved.findings.filter(({ kind }) => kind === 'drift');
    const rows = await csvOfChart(page, 'drift');
    expect(rows.map((row) => [row.figure, row.verdict, +row.before, +row.value, +row.low, +row.high]).sort()).toEqual(
      drift.map(({ figure, verdict, before, value, low, high }) => [figure, verdict, before, value, low, high]).sort(),
    );
    await targets(page, 'drift').first().focus();
    await textsOf(page.getByRole('tooltip')).toEqual([expect.stringMatching(/→.*points\nInterval .*allowed ±4\nFail/)]);
    await page.getByRole('row', { name: 'bruteForce.hits 1 4' }).waitFor();
    await page.getByText(moved.reproduce, { exact: true }).waitFor();
    expect(await page.locator('img').count()).toBe(0);
    await expectToFitPhone(page);

    await page.getByRole('link', { name: 'calm' }).click();
    await page.reload();
    await textsOf(page.locator('figure h2')).toEqual([expect.stringContaining('on target')]);
    expect(await chart(page, 'drift').count()).toBe(0);
  });

  test('a damaged check is named, and the others still open', async () => {
    const damaged = '29990101-000000000-0000';
    space.write(`data/runs/checks/${damaged}.json`, '{');
    const page = await open('/checks', { refusals: true });
    await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining(`check ${damaged} is damaged`)]);
    await page.getByLabel('Check').selectOption({ index: 1 });
    await textsOf(page.locator('h1')).toEqual(['The balance check failed in moved.']);
  });
}
