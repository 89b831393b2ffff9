import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Lock } from '../../../sim/store/lock.js';
import { findRun } from '../../../sim/store/runs.js';
import { planOf, store, storedRows, trueRows } from '../../runs/support.js';
import { button, expectToFitPhone, textsOf } from '../browser.js';
import { AWKWARD_NAMES } from '../served.js';

const rowOf = (page, { id }) => page.locator(`.run-list [data-run="${id}"]`);

/** Calls a route as the page would, and gives its status and any error. */
const post = (page, name, input) =>
  page.evaluate(
    async ([route, body]) => {
      const response = await fetch(route, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body });
      return [response.status, (await response.json()).error];
    },
    [`/api/${name}`, JSON.stringify(input)],
  );

export function stored({ space, open }) {
  const data = space.runs;

  test('a run is told from its twin, renamed, resumed, and removed after a question', async () => {
    const plan = await planOf({ games: 40, set: ['timeLimit=9'] });
    const [twin, run] = [
      await store(plan, [40], { data, name: 'twin' }),
      await store(plan, [10], { data, name: 'twin' }),
    ];
    const page = await open('/', { refusals: true });
    const row = rowOf(page, run);
    await textsOf(row.locator('.run-name a')).toEqual([expect.stringMatching(/^twin \(2, /)]);
    expect(await row.getByText('Repeat with changes').getAttribute('href')).toBe(`/?repeat=${run.id}&run=${run.id}`);

    await row.getByText('Rename').click();
    await row.getByLabel('New name').fill(twin.id);
    await page.keyboard.press('Enter');
    await textsOf(row.getByRole('alert')).toEqual([expect.stringContaining('taken for the id')]);
    await row.getByLabel('New name').fill(AWKWARD_NAMES[0]);
    await page.reload();
    await button(row, 'Save name').click();
    await textsOf(row.locator('.run-name a')).toEqual([AWKWARD_NAMES[0]]);

    await expectToFitPhone(page);
    expect(await row.getByText('timeLimit 40 → 9').isVisible()).toBe(true);
    await button(row, 'Resume').click();
    await row.getByText('40 bouts').waitFor();
    await page.locator('.job:not(.ended)').waitFor({ state: 'detached' });
    expect(storedRows(run.path)).toBe(await trueRows(plan));
    expect(findRun(data, run.id).manifest.name).toBe(AWKWARD_NAMES[0]);

    await row.getByText('Remove').click();
    await button(page, 'Keep it').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(existsSync(run.path)).toBe(true);
    await row.getByText('Remove').click();
    await button(page, 'Remove the run').click();
    await row.waitFor({ state: 'detached' });
    expect([existsSync(run.path), existsSync(twin.path)]).toEqual([false, true]);
    rmSync(twin.path, { recursive: true });
  });

  test('only an idle run or a study is removed, by its whole id, and no kept code is run', async () => {
    const run = await store(await planOf({ games: 20 }), [10, 20], { data, name: 'safe' });
    const marker = join(space.folder, 'kept code ran');
    const code = 'export default { start: () => ({}), step: (_, table) => ({ top: [table.roll(2) - 1] }) };';
    space.write('kept.js', `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');\n${code}`);
    const own = findRun(data, space.json('run', 'kept.js', '--games', '20', '--workers', '1').run);
    for (const file of [marker, own.parts[0].file]) rmSync(file);
    const study = '20200101-000000000-sweep-0000';
    const studyFile = space.write(`data/runs/studies/${study}.json`, '{');
    const page = await open('/', { refusals: true });

    const ids = ['safe', run.id.slice(0, -1), `../runs/${run.id}`, 'studies', '.'].map((each) => ({ run: each }));
    for (const input of [{}, ...ids, { run: run.id, study }, { study: `../${run.id}/manifest` }])
      expect(await post(page, 'remove', input), JSON.stringify(input)).toEqual([400, expect.any(String)]);
    const lock = await Lock.take(run.path);
    expect(await post(page, 'remove', { run: run.id })).toEqual([400, expect.stringContaining('being played')]);
    lock.release();
    expect([findRun(data, 'safe').games, readFileSync(studyFile, 'utf8')]).toEqual([20, '{']);

    expect(await post(page, 'resume', { run: own.id })).toEqual([
      400,
      expect.stringContaining('this run needs kept.js'),
    ]);
    expect(existsSync(marker)).toBe(false);
    for (const input of [{ study }, { run: own.id }, { run: run.id }])
      expect((await post(page, 'remove', input))[0]).toBe(200);
    expect([studyFile, own.path, run.path].filter(existsSync)).toEqual([]);
  });
}
