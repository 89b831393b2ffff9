// What is taken down of a game, and the medians and counts that are made of it.
import { describe, expect, test } from 'vitest';
import { deepCopy, defineMode, range } from '../../sim/api/index.js';
import { scheduleOf } from '../../sim/plan/schedule.js';
import { playerOf } from '../../workers/plan-player.js';
import { about, saying } from '../planted/support.js';
import { MODES } from '../support/modes.js';
import { batchOf, planOf, pointsGame, resultsOf, walk } from './support.js';

describe('a series', () => {
  test('has a point at the start, whenever the clock moves, and at an end that comes within a round', async () => {
    const game = {
      start: () => ({ steps: 0 }),
      step: (state) => (++state.steps === 8 ? { top: [0] } : undefined),
      series: { steps: ({ steps }) => steps, late: ({ steps }) => (steps > 4 ? true : undefined) },
      clock: { noun: ['round', 'rounds'], of: ({ steps }) => 1 + Math.floor(steps / 3) },
    };
    const tracks = [
      [0, 3, 6, 8],
      [null, null, 1, 1],
    ];
    expect((await batchOf(game, { games: 1 })).recorded).toEqual([{ game: 0, clock: [0, 1, 2, 3], tracks }]);
  });

  test('of a long game keeps fewer and fewer points, and its chart uses only those', async () => {
    const game = pointsGame(9999, () => {}, { series: { round: ({ round }) => round } });
    const [{ clock }] = (await batchOf(game, { games: 1 })).recorded;
    expect([clock.slice(62, 68), clock.slice(-3)]).toEqual([
      [62, 63, 64, 66, 68, 70],
      [9728, 9984, 9999],
    ]);
    expect(clock.length).toBeLessThan(300);
    const [{ times, lines }] = (await resultsOf(game, { games: 2 })).unfolding.series;
    expect(lines[0].spreads.map(({ median }) => median)).toEqual(times.map((time) => Math.min(time, 9999)));
  });

  test("has the binomial's percentiles, for winners and for losers", async () => {
    // Of the 16 ways to win 5 tosses, 10 win 3, 5 win 4 and 1 wins all. 11 of the 16 won the first toss.
    const [{ lines, sentence }] = (await resultsOf(walk(5))).unfolding.series;
    expect(lines.map(({ name, atEnd }) => [name, atEnd])).toEqual([
      ['winners', { count: 2000, p10: 3, p25: 3, median: 3, p75: 4, p90: 4 }],
      ['losers', { count: 2000, p10: 1, p25: 1, median: 2, p75: 2, p90: 2 }],
    ]);
    expect(lines.map(({ spreads }) => spreads[1].median)).toEqual([1, 0]);
    expect(sentence).toBe('The median after 2 rounds is 1 for winners and 1 for losers; at the end it is 3 and 2.');
  });

  test('does not let the games that go on pass for all', async () => {
    // Two games in three end after 2 rounds, at a height of 2. The rest climb on to 10.
    const game = {
      start: () => ({ height: 0 }),
      step: (state, table) =>
        ++state.height === 10 || (state.height === 2 && table.roll(3) > 1) ? { top: [0] } : undefined,
      series: { height: ({ height }) => height },
    };
    const [{ lines, stillGoing, note }] = (await resultsOf(game)).unfolding.series;
    expect(lines[0].spreads[8]).toEqual({ count: 2000, p10: 2, p25: 2, median: 2, p75: 8, p90: 8 });
    expect(stillGoing[8]).toBeCloseTo(1 / 3, 1);
    expect(note).toContain('Each game that has ended still counts, at its last value');
  });

  test('shows draws only where they are common, and says what it leaves out', async () => {
    const [common] = (await resultsOf(walk(2))).unfolding.series;
    expect(common.lines.map(({ name }) => name)).toEqual(['winners', 'losers', 'sides that drew']);
    // 100 tosses are level 8% of the time.
    const [rare] = (await resultsOf(walk(100), { games: 1000 })).unfolding.series;
    expect(rare.note).toEqual(saying`Over … winners and … losers. Left out: ${about(159, 40)} sides that drew.`);
  });

  test('and a count keep unlike sides apart', async () => {
    const hunt = defineMode({
      description: 'A hero against a monster.',
      opponents: {},
      create: () => ({
        start: () => ({ health: [10, 100] }),
        step({ health }, table) {
          const loser = table.roll(4) === 1 ? 0 : 1;
          health[loser] = 0;
          for (const seat of [0, 1]) table.count?.('blows', 'swing', { seat });
          return { top: [1 - loser] };
        },
        series: { left: ({ health }) => health[0] + health[1] },
        seatSeries: { health: ({ health }, seat) => health[seat], mana: (_state, seat) => (seat === 0 ? 3 : null) },
      }),
    });
    const { series, counts } = (await resultsOf({ modes: { hunt } })).unfolding;
    expect(
      series.map(({ heading, lines }) => [heading, ...lines.map(({ name, atEnd }) => `${name} ${atEnd.median}`)]),
    ).toEqual([
      ['Left', 'games won by the field 10', 'games lost by the field 100'],
      ['Health, for the field', 'winners 10', 'losers 0'],
      ['Health, for its opponents', 'winners 100', 'losers 0'],
      ['Mana, for the field', 'winners 3', 'losers 3'],
    ]);
    expect(counts.map(({ heading, rows }) => [heading, rows[0].score.score])).toEqual([
      ['blows, for the field', expect.closeTo(0.75, 1)],
      ['blows, for its opponents', expect.closeTo(0.25, 1)],
    ]);
  });

  const FOLLOWED = MODES.filter(({ sample }) => !sample.titles);

  test.each(FOLLOWED)('of $game $mode ends at its measures, and changes no game', async ({ game, mode }) => {
    const plan = await planOf(game, { mode, games: 12 });
    const { columns, recorded } = (await playerOf(plan)).play(0, 12, 'none');
    expect((await playerOf({ ...plan, recorded: undefined })).play(0, 12, 'none')).toEqual({
      first: 0,
      count: 12,
      columns,
    });
    const measures = plan.description.series.flatMap(({ name, perSeat }) =>
      perSeat ? range(plan.seats).map((seat) => `${name === 'hits' ? 'hitsTaken' : name}_${seat}`) : [name],
    );
    for (const { game: row, clock, tracks } of recorded) {
      // A side that is out has no value.
      const ends = tracks.map((values, track) => values.at(-1) ?? columns[measures[track]][row]);
      expect(ends).toEqual(measures.map((name) => columns[name][row]));
      expect(clock.at(-1)).toBe((columns.rounds ?? columns.passes)?.[row] ?? clock.at(-1));
    }
  });
});

describe('counts', () => {
  // Each side draws one of four cards. The ace deals 6 and wins, unless both have one; the others deal 1.
  const DUEL = {
    start: () => ({}),
    step(_state, table) {
      const cards = [0, 1].map(() => ['ace', 'two', 'two', 'three'][table.roll(4) - 1]);
      for (const [seat, card] of cards.entries())
        table.count?.('damage', card, { seat, amount: card === 'ace' ? 6 : 1 });
      table.count?.('weather', 'rain');
      const aces = [0, 1].filter((seat) => cards[seat] === 'ace');
      return aces.length === 1 ? { top: aces } : { top: [0, 1], drawn: true };
    },
  };

  test('are sorted, over every recorded game, and do not word a score as a cause', async () => {
    const [damage, weather] = (await resultsOf(DUEL, { games: 8000 })).unfolding.counts;
    const near = (value) => expect.closeTo(value, 1.3);
    expect(
      damage.rows.map(({ name, amount, times, games, score }) => [
        name,
        amount.mean / 6,
        times.mean,
        games.rate,
        score.score,
      ]),
    ).toEqual([
      ['ace', near(1 / 2), near(1 / 2), near(7 / 16), near(7 / 8)],
      ['two', near(1 / 6), near(1), near(3 / 4), near(3 / 8)],
      ['three', near(1 / 12), near(1 / 2), near(7 / 16), near(3 / 8)],
    ]);
    expect(damage.sentence).toEqual(saying`“ace” has the most: ${about(3, 0.12)} ± 0.08 per game.`);
    expect(damage.note).toContain('against the usual 50.0%. It is not what the name is worth');
    expect([weather.sentence, weather.rows[0].score]).toEqual(['“rain” is the only name: once per game.', null]);
  });

  const PICKS = {
    start: () => ({ turns: 0, hands: [['a'], ['b']] }),
    step(state, table) {
      const seat = state.turns++ % 2;
      table.count?.('picks', table.choose(seat, ['left', 'right']), { seat });
      return state.turns === 4 ? { top: [table.roll(2) - 1] } : undefined;
    },
    series: { turns: ({ turns }) => turns },
    copy: deepCopy,
  };

  test.each([
    ['mcts:8', PICKS],
    ['mcts:8', { ...PICKS, piles: { 'hands.*': 'owner' } }],
    ['optimal', { ...PICKS, key: ({ turns }) => turns }],
  ])('and series leave out what %s only imagines', async (strategy, game) => {
    for (const { counts, tracks } of (await batchOf(game, { games: 5, strategies: [strategy] })).recorded) {
      expect(tracks).toEqual([[0, 1, 2, 3, 4]]);
      expect(counts.reduce((sum, [, , , times]) => sum + times, 0)).toBe(4);
    }
  });

  test("in a campaign's games go to whoever played the seat", async () => {
    const inner = {
      step(_state, table) {
        table.count?.('goals', 'header', { seat: 0, amount: 2 });
        return { top: [0] };
      },
    };
    const play = (table, players) => table.play({ mode: 'match', game: inner, state: {}, players });
    const step = (_state, table) => play(table, [2, 0]) && play(table, () => 2) && play(table, [1, 2]);
    const [{ counts }] = (await batchOf({ seats: 3, start: () => ({}), step }, { games: 1 })).recorded;
    expect(counts).toEqual([
      ['goals', 'header', 2, 2, 4],
      ['goals', 'header', 1, 1, 2],
    ]);
  });

  test('cost a game that is not recorded nothing, not even their arguments', async () => {
    let worked = 0;
    const step = (_state, table) => table.count?.('n', `${worked++}`) ?? { top: [0] };
    await batchOf({ start: () => ({}), step }, { games: 5000 }, 'none');
    expect(worked).toBe(1000);
  });
});

test('the sample is whole cycles of the seatings, and smaller where each game holds much', async () => {
  const plan = await planOf('wrestlefest', { games: 1e9 });
  const lineups = new Map();
  for (const game of range(plan.recorded)) {
    const lineup = `${scheduleOf(plan).lineup(game)}`;
    lineups.set(lineup, (lineups.get(lineup) ?? 0) + 1);
  }
  expect([lineups.size, new Set(lineups.values())]).toEqual([15 * 14, new Set([5])]);
  const seatSeries = Object.fromEntries(range(10).map((each) => [`s${each}`, () => 0]));
  expect((await planOf(walk(1, { seats: 50, seatSeries }))).recorded).toBe(100);
});

describe('a mistake is named', () => {
  const counting = (...args) => walk(1, { step: (_state, table) => table.count?.(...args) });
  const of = () => 0;

  test.each([
    [
      walk(1, { series: { tide: { standing: 'highest', of } } }),
      'series.tide cannot be the standing, as it is not of a side',
    ],
    [walk(1, { seatSeries: { hp: { standing: true, of } } }), "seatSeries.hp.standing must be 'highest' or 'lowest'"],
    [walk(1, { seatSeries: { hp: { standng: 'lowest', of } } }), 'unknown key "standng"; did you mean "standing"?'],
    [
      walk(1, { seatSeries: { a: { standing: 'lowest', of }, b: { standing: 'lowest', of } } }),
      'b cannot be the standing, as "a" is',
    ],
    [walk(1, { series: { points: of } }), 'seatSeries.points is also one of the "series"'],
    [
      walk(1, { series: Object.fromEntries(range(16).map((each) => [`s${each}`, of])) }),
      'can number 16 between them, not 17',
    ],
    [walk(1, { seatSeries: undefined }), 'clock does nothing without "series" or "seatSeries"'],
    [walk(1, { series: { share: () => 0 / 0 } }), 'the series share gave NaN, which is not a number'],
    [walk(1, { clock: { noun: ['day', 'days'], of: () => 0.5 } }), 'clock.of gave 0.5, which is not a whole number'],
    [walk(5, { clock: { noun: ['day', 'days'], of: ({ round }) => round % 3 } }), 'the clock went back from 2 to 0'],
    [counting('cards'), 'count was given the name undefined; it must be text'],
    [counting('cards', { name: 'ace' }), 'count was given the name {"name":"ace"}'],
    [counting('cards', 'a\u001b[2J'), 'count was given the name "a\\u001b[2J"'],
    [
      counting('cards', 'ace', 3),
      'count was given the third argument 3; it must be an object with a seat, an amount or both',
    ],
    [counting('cards', 'ace', { ammount: 3 }), 'unknown key "ammount"; did you mean "amount"?'],
    [counting('cards', 'ace', { seat: 2 }), 'count was given the seat 2; it must be from 0 to 1'],
    [counting('cards', 'ace', { amount: undefined }), 'count was given the amount undefined'],
    [walk(1, { step: (state, table) => table.count?.('turn', `${state.round++}`) }), 'over 2,000 different names'],
  ])('case %#', async (game, message) => {
    await expect(batchOf(game, { games: 1 })).rejects.toThrow(message);
  });

  test('and so is a series that never has a value', async () => {
    const { series } = (await resultsOf(walk(2, { series: { typo: ({ rnd }) => rnd } }), { games: 9 })).unfolding;
    expect(series[0].sentence).toBe('It had no value in any of 9 games: check what it reads.');
  });
});
