// The cases come from independent implementations of the rules. Never bend the code to meet one.
import { expect, test } from 'vitest';
import cases from './fixtures/reference-cases.json';
import { exactly } from './solver/exactly.js';
import { simulate } from './support/play.js';

const GAMES_FOR_AN_EXACT_CASE = 250_000;

const numbered = cases.map((each, number) => ({ ...each, number }));

/** Within four combined standard errors or, for a simulated figure that never varied, within 5/games. */
function expectAgreement(name, ours, reference, games) {
  const allowed = Math.max(4 * Math.hypot(ours.se, reference.se), reference.se === 0 && games ? 5 / games : 0);
  expect(Math.abs(ours.mean - reference.mean), `${name}: ${ours.mean} against ${reference.mean}`).toBeLessThanOrEqual(
    allowed,
  );
}

const fromRate = (count, games) => ({ mean: count / games, se: Math.sqrt((count * (games - count)) / games ** 3) });
const fromMean = ({ mean, high }) => ({ mean, se: (high - mean) / 1.96 });

test.each(numbered)('case $number: $game $mode agrees with the reference', async (reference) => {
  const { game, mode, rules, entrants, against, games } = reference;
  const figures = await simulate({
    game,
    mode,
    entrants,
    rules: [rules],
    against: against ? [against] : [],
    games: games ?? GAMES_FOR_AN_EXACT_CASE,
  });
  const [first] = figures.entrants;
  const { win, draw, ...sideMeasures } = reference.first;
  expect(first.games).toBe(figures.games);
  expectAgreement('wins', fromRate(first.wins, first.games), win, games);
  expectAgreement('draws', fromRate(first.draws, first.games), draw, games);
  for (const [name, figure] of Object.entries(sideMeasures))
    expectAgreement(name, fromMean(first.measures[name]), figure, games);
  for (const [name, figure] of Object.entries(reference.measures))
    expectAgreement(name, fromMean(figures.measures[name]), figure, games);
});

test.each(numbered.filter(({ exact }) => exact))(
  'case $number: $game $mode solves to the reference',
  async (reference) => {
    const { game, mode, rules, entrants, first } = reference;
    const [{ win, draw }] = (await exactly({ game, mode, entrants, rules: [rules] })).matchups;
    expect(Math.abs(win - first.win.mean)).toBeLessThan(1e-6);
    expect(Math.abs(draw - first.draw.mean)).toBeLessThan(1e-6);
  },
);
