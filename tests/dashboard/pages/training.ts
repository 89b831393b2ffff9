import { expect, test } from 'vitest';
import { checkedFile } from '../../../sim/learner/file.js';
import { findRun } from '../../../sim/store/runs.js';
import { button, csvOfChart, downloaded, expectToFitPhone, textsOf } from '../browser.js';

const FIELD = ['--entrant', 'Bludgeon', '--entrant', 'Crazy Joe', '--entrant', 'Amazing Grace', '--set', 'timeLimit=3'];

export function training({ space, open, run: play }) {
  test('a player is trained as a job that can be cancelled, shown, downloaded and played', async () => {
    const { run } = play('pupil', ...FIELD);
    const page = await open(`/training?run=${run}`);
    const api = new URL('/api/', page.url()).href;
    await page.getByLabel(/^Long/).check();
    await button(page, 'Train a player').click();
    const job = page.locator('.job', { hasText: 'Learning' });
    await job.getByText(/^[1-9]\d* of 100 steps/).waitFor();
    await button(job, 'Cancel').click();
    await textsOf(job).toEqual([expect.stringMatching(/Cancelled after [1-7]?\d of 100 steps. Nothing was stored/)]);
    await button(job, 'Dismiss').click();

    expect((await page.request.post(`${api}train`, { data: { run, effort: 5 } })).status()).toBe(400);
    // Less effort than the page offers, and begun elsewhere.
    await page.request.post(`${api}train`, { data: { run, effort: 0.002 } });
    await job.getByText('See the result').click();
    await button(page, 'Download the player').waitFor();
    await open(`/training?run=${run}`);
    const { trainings } = await (await page.request.get(`${api}training?run=${run}`)).json();
    expect(trainings).toHaveLength(1);
    const [{ conclusions, ranking }] = trainings;
    await textsOf(page.locator('h1')).toEqual([expect.stringContaining(' tactician')]);
    const text = await page.locator('main').innerText();
    for (const sentence of Object.values(conclusions)
      .flat()
      .flatMap((each) => each.split('. ')))
      expect(text).toContain(sentence);
    expect(text).not.toMatch(/--\w|\.json/);
    const rows = await csvOfChart(page, 'learned-ranking');
    expect(rows.map(({ label, learned }) => [label, +learned])).toEqual(
      ranking.map(({ label, learned }) => [label, expect.closeTo(learned, 6)]),
    );
    const player = checkedFile('it', JSON.parse(await downloaded(page, button(page, 'Download the player'))));
    await expectToFitPhone(page);

    await page.getByRole('button', { name: 'Play the run with learned players' }).click();
    await page.waitForURL(/\/compare/);
    const query = new URL(page.url()).searchParams;
    const { plan } = findRun(space.runs, query.get('after')).manifest;
    expect([query.get('before'), plan.seed, plan.games]).toEqual([run, 1, 300]);
    expect(plan.learned).toEqual({ 'learned:0.002': [player] });
  });
}
