import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { studyNamed } from '../../../sim/studies/list.js';
import { runStudy } from '../../../sim/studies/study.js';
import { planted } from '../../planted/support.js';
import { highRoll, inThread } from '../../studies/support.js';
import { button, chart, csvOfChart, expectToFitPhone, field, targets, textsOf } from '../browser.js';
import { AWKWARD_ENTRANTS, AWKWARD_NAMES } from '../served.js';

export function studies({ space, open, run }) {
  const stored = (kind, options) => {
    const request = { game: highRoll({ stated: ['points'] }), games: 300, seed: 1 };
    return runStudy(studyNamed(kind), request, options, inThread(), { data: space.runs });
  };

  test('a comparison is started from a run, after a mistake, and shows what is stored', async () => {
    const { entrants } = run('studied', ...AWKWARD_ENTRANTS, '--strategy', 'steady');
    const page = await open('/studies?kind=compare&run=studied', { refusals: true });
    await field(page, 'Add a change').selectOption('bruteForce.hits');
    await field(page, 'Becomes').fill('many');
    await button(page, 'Test the edit').click();
    await textsOf(page.getByRole('group', { name: 'change 1' }).getByRole('alert')).toEqual([
      expect.stringMatching(/^bruteForce.hits/),
    ]);
    await field(page, 'Becomes').fill('4');
    await page.getByLabel('Games a side').fill('300');
    await button(page, 'Test the edit').click();
    await page.waitForURL(/study=/);

    const id = new URL(page.url()).searchParams.get('study');
    const study = JSON.parse(readFileSync(join(space.runs, 'studies', `${id}.json`), 'utf8'));
    await textsOf(page.locator('h1')).toEqual([study.verdict]);
    const rows = await csvOfChart(page, 'score-changes');
    expect(rows.map((row) => +row.before).sort()).toEqual(entrants.map(({ score }) => score).sort());
    expect(study.entrants.map(({ label }) => label)).toEqual(AWKWARD_NAMES);
    expect(await page.locator('img').count()).toBe(0);
    await expectToFitPhone(page);
  });

  test("a study's rules and strategies must be registered, never files", async () => {
    const file = space.write('edit.yaml', 'timeLimit: 3');
    const page = await open('/studies');
    const ask = async (data) => (await page.request.post(new URL('/api/study', page.url()).href, { data })).json();
    expect(await ask({ kind: 'compare', options: { toRules: [file] } })).toEqual({
      error: expect.stringMatching(/^unknown variant/),
    });
    expect(await ask({ kind: 'robust', play: { strategies: ['./mine.ts'] } })).toEqual({
      error: expect.stringMatching(/^unknown strategy/),
    });
    expect(await ask({ kind: 'robust', play: { roster: file } })).toEqual({ error: expect.stringContaining('roster') });
  });

  test('a sweep shows its progress and can be cancelled; a stored one is a heatmap of any figure', async () => {
    const { cells } = await stored('sweep', { vary: ['perMight=0,3', 'swap=false,true'] });
    const page = await open('/studies?kind=sweep');
    await field(page, 'Add a value').selectOption('timeLimit');
    await page.getByLabel('Games a cell').fill('1e8');
    await button(page, 'Sweep').click();
    await page.locator('progress[max]:not([value="0"])').waitFor();
    await button(page, 'Cancel').click();
    await page.getByText(/sweep Cancelled after [1-9].*Nothing was stored/).waitFor();
    await button(page, 'Dismiss').last().click();

    await page.getByRole('list', { name: 'Stored studies' }).getByRole('link').click();
    await page.getByLabel('Show').selectOption('draws');
    await page.reload();
    await textsOf(chart(page, 'sweep').locator('h2')).toEqual(['“Draws”, by perMight and swap']);
    await expect.poll(() => targets(page, 'sweep').count()).toBe(4);
    expect((await csvOfChart(page, 'sweep')).map(({ value }) => +value)).toEqual(
      cells.map(({ figures }) => figures.draws.value),
    );
    await expectToFitPhone(page);
  });

  test('a sweep of the seats is a table of entrant by player count', async () => {
    const request = { game: planted('factions'), games: 1000, seed: 1 };
    const { study, verdict } = await runStudy(studyNamed('sweep'), request, { vary: ['seats=3..5'] }, inThread(), {
      data: space.runs,
    });
    const page = await open(`/studies?study=${study}`);
    await textsOf(page.locator('h1')).toEqual([verdict]);
    await textsOf(
      chart(page, 'by-players')
        .getByRole('row', { name: /traders/ })
        .getByRole('cell'),
    ).toEqual(
      [/^traders$/, /^1\d\.\d% \(−.*●\)$/, /^2\d\.\d% \([^●]*\)$/, /^4\d\.\d% \(\+.*●\)$/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    expect(await csvOfChart(page, 'by-players')).toHaveLength(15);
    await expectToFitPhone(page);
  });

  test('a worth study is started from a run, and charts each option', async () => {
    run('weighed', '--strategy', 'steady');
    const page = await open('/studies?kind=worth&run=weighed');
    await page.getByLabel('Games', { exact: true }).fill('420');
    await button(page, 'Measure worths').click();
    await page.waitForURL(/study=/);
    const options = (await csvOfChart(page, 'worth')).map(({ option }) => option);
    expect(options.sort()).toEqual(['aerial', 'normal', 'pin', 'ropes', 'submission']);
    await textsOf(chart(page, 'findings').locator('p')).toContainEqual(
      expect.stringContaining('steady never takes them'),
    );
    await expectToFitPhone(page);
  });

  test('robustness lists every reading', async () => {
    const { study, findings, readings } = await stored('robust', { mixes: 1 });
    const page = await open(`/studies?study=${study}`);
    await textsOf(chart(page, 'findings').locator('h2')).toEqual(
      findings.map(({ sentence }, place) => `${place + 1}. ${sentence}`),
    );
    expect((await csvOfChart(page, 'readings')).map(({ reading }) => reading).sort()).toEqual(
      readings.map(({ name }) => name).sort(),
    );
    await expectToFitPhone(page);
  });
}
