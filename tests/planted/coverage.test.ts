// How often the intervals of a report hold the planted figure, above all where the seats of a game go together.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { rateOf, scoreInterval } from '../../sim/stats/intervals.js';
import { runsOf } from './support.js';

const RUNS = 600;
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** Six players, three of each team. A team wins as one, and all share the weather, which also leads them to hide. */
const TEAMS = {
  seats: 6,
  builds: { stats: { size: [1, 3] }, traits: { team: ['red', 'blue'] } },
  start: (players) => ({ teams: players.map(({ team }) => team), weather: 0, soaked: [], coin: 0, turns: 0 }),
  step(state, table) {
    state.weather = table.roll(6);
    state.soaked = state.teams.map(() => state.weather + table.roll(2));
    state.coin = table.roll(2);
    state.turns = table.roll(1000);
    const winners = table.roll(10) <= 6 ? 'red' : 'blue';
    return { top: range(6).filter((seat) => state.teams[seat] === winners) };
  },
  measures: { turns: (state) => state.turns },
  length: 'turns',
  seatMeasures: {
    soaked: (state, seat) => state.soaked[seat],
    // One side's gain is another's loss, but for the weather.
    coins: (state, seat) => 5 * ((seat + state.coin) % 2) + (seat === 0 ? state.weather : 0),
    red: { flag: true, of: (state, seat) => state.teams[seat] === 'red' },
  },
  comeback: { after: 'being blue', behind: (state, seat) => state.teams[seat] === 'blue' },
};
const side = (team) => [1, 2, 3].map((size) => `size=${size},team=${team}`);

describe('among six seats that go together, a 95% interval covers', async () => {
  const run = await runsOf(TEAMS, { games: 120, entrants: [...side('red'), ...side('blue')] });
  const all = range(RUNS).map(run);

  test.each([
    ['a mean per side', (results) => results.fieldMeasures.soaked, 5],
    ['a mean per side that rivals share out', (results) => results.fieldMeasures.coins, 2.5 + 3.5 / 6],
    ["an entrant's mean", (results) => results.entrants[0].measures.soaked, 5],
    ['a mean per game', (results) => results.measures.turns, 500.5],
    ["an entrant's score", (results) => results.entrants[0], 0.6],
    ['a matchup', (results) => results.matchups[0], 0.6],
    ["a seat's score", (results) => results.seats[0], 0.5],
    ['the score of a trait', (results) => results.groups.team.red, 0.6],
    ['the score with a flag', (results) => results.flags.red, 0.6],
    ['comebacks per side', (results) => results.findings.pacing.comebacks.perSide.won, 0.4],
    ['comebacks per game', (results) => results.findings.pacing.comebacks.won, 0.4],
    ['the median length', (results) => results.findings.pacing.percentiles[2], 500.5],
    ['the 25th percentile of length', (results) => results.findings.pacing.percentiles[1], 250.5],
  ])('%s', (_, intervalIn, truth) => {
    const share = all.filter((results) => covers(intervalIn(results), truth)).length / RUNS;
    expect(share).toBeGreaterThan(0.925);
    expect(share).toBeLessThan(0.985);
  });
});

test.each([
  ['two seats', 2, {}, 'fieldMeasures'],
  ['the opponents at a table of four', 4, { entrants: ['a'], against: ['b', 'c', 'd'] }, 'againstMeasures'],
])('a mean that is the same for all in a game is covered over %s', async (_, seats, request, key) => {
  const game = {
    seats,
    start: () => ({ weather: 0 }),
    step(state, table) {
      state.weather = table.roll(6);
      return { top: [0] };
    },
    seatMeasures: { weather: (state) => state.weather },
  };
  const run = await runsOf(game, { games: 40, ...request });
  const share = range(RUNS).filter((number) => covers(run(number)[key].weather, 3.5)).length / RUNS;
  expect(Math.abs(share - 0.95)).toBeLessThan(0.025);
});

test('the rate of a hardly used action is covered when all the seats use it together', async () => {
  const game = {
    seats: 4,
    actions: ['walk', 'hide'],
    start: () => ({}),
    step(_state, table) {
      const storm = table.roll(200) === 1;
      for (const seat of range(4)) table.choose(seat, storm ? ['hide', 'walk'] : ['walk', 'hide']);
      return { top: [0] };
    },
    strategies: { first: (_state, options) => options[0] },
  };
  const run = await runsOf(game, { games: 1000 });
  const found = range(150).flatMap((number) => run(number).findings.rareActions.actions);
  expect(found.length).toBeGreaterThan(120);
  expect(found.filter((action) => covers(action, 0.005)).length / found.length).toBeGreaterThan(0.93);
});

describe('over every result that the games could have, a score is covered', () => {
  const logFactorial = (count) => range(count).reduce((sum, each) => sum + Math.log(each + 1), 0);

  function coverage(games, win, draw, sides, intervalOf) {
    const logs = range(games + 1).map(logFactorial);
    const term = (count, chance) => (count === 0 ? 0 : count * Math.log(chance)) - logs[count];
    let covered = 0;
    for (let wins = 0; wins <= games; wins++) {
      for (let draws = 0; wins + draws <= games; draws++) {
        const chance = Math.exp(
          logs[games] + term(wins, win) + term(draws, draw) + term(games - wins - draws, 1 - win - draw),
        );
        const interval = intervalOf({ count: games, sum: wins + draws / sides, squares: wins + draws / sides ** 2 });
        if (covers(interval, win + draw / sides)) covered += chance;
      }
    }
    return covered;
  }

  test.each([
    [100, 0.002, 0.02, 6],
    [100, 0, 0.3, 6],
    [400, 0, 0.6, 4],
    [400, 0.002, 0.02, 6],
    [100, 0.9, 0.08, 2],
    [30, 0.2, 0.3, 3],
  ])('in %i games with wins at %d and draws at %d among %i', (...game) => {
    expect(coverage(...game, scoreInterval)).toBeGreaterThan(0.93);
  });

  test.each([0.02, 0.1, 0.5, 0.97])('and a plain rate of %d', (rate) => {
    expect(coverage(300, rate, 0, 2, ({ sum, count }) => rateOf(sum, count))).toBeCloseTo(0.95, 1);
  });
});
