import { expect, test } from 'vitest';
import { makePlan } from '../../../sim/plan/make-plan.js';
import bakehouse from '../../../strategies/bakehouse/index.js';
import { compilePlan } from '../../../workers/compiled-plan.js';
import { workspace } from '../../support/cli.js';
import { playWith, simulate } from '../../support/play.js';
import { times } from './support.js';

const TOUR = { game: 'bakehouse', mode: 'tour' };

function expectRate(found, expected, games) {
  expect(Math.abs(found - expected)).toBeLessThan(4 * Math.sqrt((expected * (1 - expected)) / games));
}

test('identical competitors get equal odds, whichever seat they have', async () => {
  const games = 3000;
  const ready = await compilePlan(await makePlan({ ...TOUR, seed: 1, entrants: times(6, 'Sourdough Sid') }));
  const scores = times(6, 0);
  for (let number = 0; number < games; number++) {
    const { top } = ready.playOut(ready.start(number));
    for (const seat of top) scores[seat] += 1 / top.length;
  }
  for (const score of scores) expectRate(score / games, 1 / 6, games);
});

test("a tour's first duel has the odds of a duel by itself", async () => {
  const games = 6000;
  const [one, other] = ['Sourdough Sid', 'Rock Bun'];
  const duel = await simulate({ game: 'bakehouse', entrants: [one, other], games: 10 * games });
  const tour = await simulate({ ...TOUR, entrants: [one, ...times(5, other)], set: ['tour.shows=[duel]'], games });
  expectRate(tour.entrants[0].measures.duelWins.mean, duel.entrants[0].wins / (10 * games), games);
});

test("allrounder's choices between shows beat random ones, with the same play on stage", async () => {
  const games = 1500;
  const ready = await compilePlan(await makePlan({ ...TOUR, seed: 1 }));
  const coached = bakehouse.modes.tour.strategies.allrounder.create({ rules: ready.plan.rules });
  const aimless = { within: coached.within, choose: (_, options, { dice }) => options[dice.roll(options.length) - 1] };
  let titles = 0;
  for (let number = 0; number < games; number++) {
    const tour = ready.start(number);
    const strategies = tour.company.map(({ seat }) => ((seat + number) % 2 ? coached : aimless));
    titles += (playWith(ready, number, tour, strategies).top[0] + number) % 2;
  }
  expect(titles / games).toBeGreaterThan(0.56);
});

test('results do not depend on the number of workers', () => {
  const user = workspace();
  const rows = (workers) => {
    const strategies = ['--strategy', 'allrounder', '--strategy', 'random'];
    user.json(
      'run',
      'bakehouse',
      '--mode',
      'tour',
      '--games',
      '300',
      '--seed',
      '5',
      '--workers',
      workers,
      ...strategies,
    );
    return user.json('query', 'SELECT * EXCLUDE (run) FROM seats ORDER BY game, seat');
  };
  const alone = rows('1');
  expect(alone).toHaveLength(6 * 300);
  expect(rows('3')).toEqual(alone);
});
