import { describe, expect, test } from 'vitest';
import { GAME_NAMES } from '../../../sim/plan/registry.js';
import { percent, percentWithRange } from '../../../sim/reports/format.js';
import type { Report } from '../../../sim/reports/report.js';
import {
  button,
  chart,
  csvOfChart,
  downloaded,
  expectToFitPhone,
  field,
  figures,
  link,
  targets,
  textsOf,
} from '../browser.js';

const GAMES = '420';
const byScore = (entrants) => entrants.toSorted((a, b) => b.score - a.score);

/** The views of an ordinary run, for each built-in game. */
export function everyGame({ space, open }) {
  describe.each(GAME_NAMES)('%s', (game) => {
    let report: Report;
    const view = (path, params = {}) => open(`${path}?${new URLSearchParams({ run: game, ...params })}`);
    /** A row for each side of each game, from `sim query`. */
    let sides = [];

    test('Runs starts a run from its form, then opens it', async () => {
      const page = await open('/');
      await page.getByLabel('Game', { exact: true }).selectOption(game);
      await button(page, 'Choose entrants and rules').click();
      for (const [label, text] of Object.entries({ Games: GAMES, Seed: '7', Name: game }))
        await field(page, label).fill(text);
      await expectToFitPhone(page);
      await button(page, 'Start run').click();
      await page.waitForURL(/\/findings\?run=/);
      report = space.json('report', game);
      const columns = `game, seat, entrant, opponent, g."${report.length.measure}" AS length`;
      sides = space.json(
        'query',
        `SELECT ${columns} FROM seats JOIN games g USING (game) ORDER BY game`,
        '--run',
        game,
      );
      expect(report).toMatchObject({ game, games: Number(GAMES), seed: 7 });
      await button(page, 'Menu').click();
      await link(page, 'Balance').click();
      await textsOf(page.locator('h1')).toEqual([report.verdict.balance]);
    });

    test('Balance shows the figures of the command line', async () => {
      const page = await view('/balance');
      const ranked = byScore(report.entrants);
      await textsOf(figures(page, 'ranking')).toEqual(ranked.map(({ score }) => percent(score)));
      const rows = await csvOfChart(page, 'ranking');
      expect(rows.map(({ entrant, score, low, high }) => [entrant, +score, +low, +high])).toEqual(
        ranked.map(({ label, score, low, high }) => [label, score, low, high]),
      );

      const tips = await targets(page, 'matchups').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
      expect(tips.map((tip) => tip.split(' over ')[0]).sort()).toEqual(
        report.matchups
          .map((each) => `${each.entrant} against ${each.opponent}\nScores ${percentWithRange(each.score, each)}`)
          .sort(),
      );
      for (const [name, shares] of Object.entries(report.shares).filter(([key]) => key !== 'comeback')) {
        const seen = Object.values(shares).filter(({ count }) => count > 0);
        await textsOf(figures(page, name)).toEqual(seen.map(({ rate }) => percent(rate)));
      }
      const lengths = sides.filter(({ seat }) => seat === 0).map(({ length }) => length);
      const bins = await csvOfChart(page, 'lengths');
      expect(bins.reduce((total, { count }) => total + Number(count), 0)).toBe(report.games);
      for (const { from, below, count } of bins) {
        expect(lengths.filter((length) => length >= from && length < below)).toHaveLength(Number(count));
      }
      expect(await targets(page, 'stat-spreads').count()).toBeGreaterThan(1);
      await expectToFitPhone(page);
    });

    test('Findings has the sentences of the command line, and a bar leads to its games', async () => {
      const page = await view('/findings');
      const { findings, attention } = report;
      const sentences = attention.found.flatMap((name) => findings[name].sentences);
      await textsOf(page.locator('figure > :is(h2, p)')).toEqual(sentences);
      await expectToFitPhone(page);
      await chart(page, 'pacing').locator('.targets [aria-label^="Won"]').click();
      await textsOf(page.locator('.found strong')).toHaveLength(Math.min(20, findings.pacing.comebacks.won.count));
    });

    test('a heatmap cell leads to its games, and Replay steps through one as the command line tells it', async () => {
      const page = await view('/balance');
      await targets(page, 'matchups').nth(1).click();
      await page.waitForURL(/\/replay/);
      const { entrant, opponent } = Object.fromEntries(new URL(page.url()).searchParams);
      const behind = sides.filter((row) => row.entrant === entrant && row.opponent === opponent).slice(0, 20);
      await textsOf(page.locator('.found strong')).toEqual(behind.map((row) => `#${row.game.toLocaleString('en-GB')}`));

      const told = space.json('replay', game, '--game', `${behind[0].game}`).lines.map(({ text }) => text);
      await button(page, 'Next').click();
      await textsOf(page.locator('.lines p')).toEqual(told.slice(0, 2));
      await button(page, 'End').click();
      await textsOf(page.locator('.lines p')).toEqual(told);
      await expectToFitPhone(page);
    });

    test('Compare sets picked entrants side by side', async () => {
      const ranked = byScore(report.entrants);
      const picks = [ranked[0], ranked[1], ranked.at(-1)];
      const page = await view('/compare');
      await page.getByLabel(picks[1].label, { exact: true }).check();
      const scores = chart(page, 'side-by-side').locator('tr', { has: page.getByText('Score', { exact: true }) });
      await textsOf(scores.locator('td')).toEqual([
        'Score',
        ...picks.map((each) => percentWithRange(each.score, each)),
      ]);
      await textsOf(chart(page, 'length-by-result').locator('h2')).toHaveLength(1);
      await page.locator('[aria-busy="true"]').waitFor({ state: 'detached' });
      const wins = (await csvOfChart(page, 'length-by-result')).filter(({ result }) => result === 'win');
      expect(wins.map(({ games }) => +games)).toEqual(picks.map((each) => each.wins).filter(Boolean));
      await expectToFitPhone(page);
    });

    test('Rules tries an edit on the same seed, and its file gives the command line the same rules', async () => {
      const page = await view('/rules');
      // The last number is the least likely to decide which builds are legal.
      const rule = space.json('rules', game).values.findLast(({ value }) => Number.isInteger(value) && value > 1);
      const cell = page.locator(`input[name="${rule.key}"]`);
      expect(await cell.getAttribute('class')).toBe(`rule ${rule.origin}`);
      await cell.fill(`${rule.value - 1}`);
      const file = space.write('rules.yaml', await downloaded(page, button(page, 'Download rules file')));
      await button(page, 'Run before and after').click();
      await textsOf(chart(page, 'rule-differences').locator('td')).toEqual([
        rule.key,
        `${rule.value}`,
        `${rule.value - 1}`,
      ]);

      const after = space.json('report', new URL(page.url()).searchParams.get('after'));
      expect(after).toMatchObject({ seed: 7, ruleChanges: [{ key: rule.key, from: rule.value, to: rule.value - 1 }] });
      expect(space.json('rules', game, '--rules', file).changes).toMatchObject(after.ruleChanges);
      const rows = await csvOfChart(page, 'score-changes');
      expect(rows.map((row) => [row.label, +row.before, +row.after]).sort()).toEqual(
        report.entrants.map(({ label, score }, place) => [label, score, after.entrants[place].score]).sort(),
      );
      expect(new URL(page.url()).searchParams.get('before')).toBe(report.run);
      await expectToFitPhone(page);

      await open(`/compare?before=${report.run}&after=${after.run}`);
      expect(await csvOfChart(page, 'score-changes')).toEqual(rows);
    });

    test('SQL answers as the command line does, and its examples run', async () => {
      const query = 'SELECT entrant, count(*) AS games FROM seats GROUP BY ALL ORDER BY ALL';
      const counts = [...report.entrants, ...report.against];
      const page = await view('/sql', { sql: query });
      await button(page, 'Run query').click();
      await textsOf(chart(page, 'answer').locator('td')).toEqual(
        counts.flatMap(({ label, games }) => [label, `${games}`]),
      );
      await textsOf(page.locator('summary')).toEqual(['games', 'seats', 'entrants', 'runs', 'counts', 'series']);
      await expectToFitPhone(page);
      for (const example of (await page.locator('aside button').all()).slice(2)) {
        const [response] = await Promise.all([page.waitForResponse(/api\/query/), example.click()]);
        expect((await response.json()).rows.length).toBeGreaterThan(0);
        await chart(page, 'answer').waitFor();
      }
    });
  });
}
