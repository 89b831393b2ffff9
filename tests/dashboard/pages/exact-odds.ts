import { expect, test } from 'vitest';
import { byScore, percent } from '../../../sim/reports/format.js';
import { button, chart, csvOfChart, expectToFitPhone, figures, targets, textsOf } from '../browser.js';
import { AWKWARD_ENTRANTS, AWKWARD_NAMES } from '../served.js';

/** Short bouts have few positions. */
const SMALL = ['--set', 'timeLimit=12', '--strategy', 'steady'];

/** Looks each cell of the command line's chart up in the page's. */
async function expectPolicy(page, { entrant, opponent, pages, rows, columns, moves }) {
  await textsOf(chart(page, 'policy').locator('h2')).toEqual([
    expect.stringContaining(`${entrant}, against ${opponent},`),
  ]);
  const stretches = (await csvOfChart(page, 'policy')).map(Object.values);
  const moveAt = (title, row, column) =>
    stretches.find(
      ([where, top, , left, right]) =>
        where === title && +top === row.from && +left <= column.from && (right === 'or more' || column.to <= +right),
    )?.[5];
  for (const { title, cells } of pages) {
    expect(rows.bands.map((row) => columns.bands.map((column) => moveAt(title, row, column)))).toEqual(
      cells.map((line) => line.map((move) => moves[move])),
    );
  }
  expect(await targets(page, 'policy').count()).toBe(stretches.length);
}

export function exactOdds({ space, open, run }) {
  test('a click solves a run, and the odds and the policy are those of the command line', async () => {
    const report = run('small', ...SMALL, ...AWKWARD_ENTRANTS);
    const page = await open('/exact?run=small');
    // What the command line solves by default is shown at once.
    const perfect = space.json('solve', '--workers', '1', ...SMALL.slice(0, 2), ...AWKWARD_ENTRANTS);
    const perfectScores = byScore(perfect.entrants).map(({ score }) => percent(score, 2));
    await page.reload();
    await textsOf(figures(page, 'perfect-scores')).toEqual(perfectScores);
    await button(page, 'Solve for this run’s strategies').click();
    await chart(page, 'exact-scores').waitFor();
    await textsOf(figures(page, 'perfect-scores')).toEqual(perfectScores);
    const odds = space.json('solve', '--workers', '1', ...SMALL, ...AWKWARD_ENTRANTS);
    expect(odds.solved).toBe(0);

    const simulated = (label) => report.entrants.find((each) => each.label === label).score;
    await textsOf(figures(page, 'exact-scores')).toEqual(
      odds.entrants
        .toSorted((a, b) => b.score - a.score)
        .map(({ label, score }) => `${percent(simulated(label))} ◆ ${percent(score, 2)}`),
    );
    await textsOf(figures(page, 'given-away')).toEqual(
      odds.strategies.map(({ givesAway }) => (100 * givesAway).toFixed(2)),
    );
    const cells = await targets(page, 'exact-matchups').evaluateAll((all) =>
      all.map((cell) => cell.ariaLabel.split(': wins')[0]),
    );
    expect(cells.sort()).toEqual(
      odds.matchups
        .flatMap(({ a, b, score }) => [
          [a, b, score],
          [b, a, 1 - score],
        ])
        .map(([a, b, score]) => `${a} against ${b}\nExact score ${percent(score, 2)}`)
        .sort(),
    );
    await expectPolicy(page, odds.charts[0]);
    expect(await page.locator('img').count()).toBe(0);

    await chart(page, 'exact-matchups').getByLabel(`${AWKWARD_NAMES[2]} against ${AWKWARD_NAMES[1]}`).click();
    const [played, ideal] = [odds, perfect].map(({ matchups }) => percent(1 - matchups[2].score, 2));
    await textsOf(chart(page, 'matchup-odds').locator('h2')).toEqual([
      `${AWKWARD_NAMES[2]} scores ${played} as played, and ${ideal} under perfect play, against ${AWKWARD_NAMES[1]}`,
    ]);
    await button(page, 'Solve this matchup').click();
    await button(page, 'Solve this matchup').waitFor({ state: 'detached' });
    await page.reload();
    await chart(page, 'policy').waitFor();
    await expectPolicy(page, space.json('solve', '--workers', '1', ...SMALL, ...AWKWARD_ENTRANTS.slice(2)).charts[1]);
    await expectToFitPhone(page);

    const key = () => chart(page, 'policy').locator('.key li').allTextContents();
    const own = await key();
    await page.getByLabel('Odds and perfect play for').selectOption(AWKWARD_NAMES[1]);
    await textsOf(chart(page, 'policy').locator('h2')).toEqual([
      expect.stringContaining(`${AWKWARD_NAMES[1]}, against`),
    ]);
    const signed = new Set([...own, ...(await key())]);
    expect(new Set([...signed].map((text) => text.slice(2))).size).toBe(signed.size);
    expect(new Set([...signed].map((text) => text[0])).size).toBe(signed.size);
  });

  test('solving shows its progress, and can be cancelled', async () => {
    run('field');
    const page = await open('/exact?run=field');
    await button(page, 'Solve').click();
    await page.getByText(/[1-9]\d* of 105 matchups/).waitFor();
    await button(page, 'Cancel').click();
    await page.getByText(/Cancelled after \d+ of 105 matchups/).waitFor();
    await button(page, 'Solve').waitFor();
  });

  test('a run that cannot be solved says so, and offers nothing', async () => {
    run('crowd', '--mode', 'royale');
    const page = await open('/exact?run=crowd');
    await textsOf(page.locator('h1')).toEqual(['WrestleFest royale cannot be solved']);
    await page.getByText(/seats, and the most is 2/).waitFor();
    expect(await button(page, 'Solve').count()).toBe(0);
  });
}
