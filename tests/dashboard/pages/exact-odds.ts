import { expect, test } from 'vitest';
import { percent } from '../../../sim/reports/format.js';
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
        where === title && +top === row.from && +left <= column.from && column.to <= +right,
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
    await button(page, 'Solve').click();
    await chart(page, 'exact-scores').waitFor();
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
    await button(page, 'Solve this matchup').click();
    await chart(page, 'policy').waitFor();
    await expectPolicy(page, space.json('solve', '--workers', '1', ...SMALL, ...AWKWARD_ENTRANTS.slice(2)).charts[1]);
    await expectToFitPhone(page);
  });

  test('solving shows its progress, and can be cancelled', async () => {
    const page = await open('/exact?run=wrestlefest');
    await button(page, 'Solve').click();
    await page.getByText(/[1-9]\d* of 105 matchups/).waitFor();
    await button(page, 'Cancel').click();
    await page.getByText(/^Note: Cancelled after \d+ of 105 matchups/).waitFor();
    await button(page, 'Solve').waitFor();
  });

  test('a run that cannot be solved says so, and offers nothing', async () => {
    const page = await open('/exact?run=royale');
    await textsOf(page.locator('h1')).toEqual(['WrestleFest royale cannot be solved']);
    await page.getByText(/seats, and the most is 2/).waitFor();
    expect(await button(page, 'Solve').count()).toBe(0);
  });
}
