// The findings on the lead, held to games whose answers are known in closed form.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { about, saying } from '../planted/support.js';
import { onPoints, pointsGame, recordedRunsOf, resultsOf, walk } from './support.js';

const total = (values) => values.reduce((sum, value) => sum + value, 0);
/** The chance of so many heads from some coins. */
const heads = (coins, count) =>
  range(count).reduce((ways, each) => (ways * (coins - each)) / (each + 1), 1) / 2 ** coins;
const covers = ({ low, high }, truth) => low <= truth && truth <= high;
const shareOf = (items, passes) => items.filter(passes).length / items.length;

describe('a fair walk of 19 rounds', () => {
  // Feller, chapter III.5: the lead changes r times with twice the chance of ending 2r + 1 ahead.
  const changes = range(10).map((times) => 2 * heads(19, 10 + times));
  const leaderWins = (round) => {
    const leading = range(round + 1).filter((won) => 2 * won > round);
    const holdsOn = (won) => total(range(20 - round).map((more) => (won + more >= 10 ? heads(19 - round, more) : 0)));
    return (
      total(leading.map((won) => heads(round, won) * holdsOn(won))) / total(leading.map((won) => heads(round, won)))
    );
  };

  test('has intervals that cover the truth about 19 times in 20, and is never called a runaway', async () => {
    const run = await recordedRunsOf(walk(19), { games: 300 });
    const all = range(200).map((number) => run(number).findings);
    const coverage = [
      ({ leadChanges }) => covers(leadChanges.perGame, total(changes.map((chance, times) => chance * times))),
      ({ leadChanges }) => covers(leadChanges.never, changes[0]),
      ({ decided }) => covers(decided.points[4], leaderWins(5)),
      ({ decided }) => covers(decided.points[11], leaderWins(12)),
      ({ runaway }) => covers(runaway.growth, 1),
    ].map((passes) => shareOf(all, passes));
    for (const share of coverage) expect(share).toBeGreaterThan(0.905);
    expect(total(coverage) / coverage.length).toBeLessThan(0.975);
    expect(all.filter(({ runaway }) => runaway.verdict === 'runs away')).toEqual([]);
  });

  test('is told as it is, with the ties left out of the games that have a leader', async () => {
    // After 17 rounds it wins 90.7%, which these games cannot tell from 90%.
    expect(leaderWins(17)).toBeCloseTo(0.907, 3);
    const { leadChanges, decided, runaway } = (await resultsOf(walk(19), { games: 4000 })).findings;
    expect(leadChanges.sentences).toEqual([
      saying`The lead changes hands ${about(1.26, 0.07)} ± … times per game, and not at all in ${about(100 * changes[0])}% (…) of 4,000 games.`,
    ]);
    expect(decided.sentences).toEqual([
      saying`After 18 rounds of 19, and from then on, the leader nearly always wins. At that point it wins 100.00% (…) of the ${about(4000 * (1 - heads(18, 9)), 70)} games that have one.`,
      saying`After 9 rounds of 19, the leader wins ${about(100 * leaderWins(9))}% (…) of the 4,000 games that have one.`,
    ]);
    expect(runaway.sentences).toEqual([
      saying`A leader does not run away: each point of lead after 11 rounds goes with ${about(1, 0.04)} (…) after 19 rounds, over 4,000 games.`,
    ]);
  });

  test('gives the same figures where less is better, and a warning if that is marked the wrong way round', async () => {
    const hits = (standing) =>
      walk(19, { seatSeries: { hits: { standing, of: ({ points }, seat) => points[1 - seat] } } });
    const [usual, lowest, wrong] = await Promise.all(
      [walk(19), hits('lowest'), hits('highest')].map((game) => resultsOf(game)),
    );
    for (const name of ['leadChanges', 'decided', 'runaway'])
      expect(lowest.findings[name].sentences).toEqual(usual.findings[name].sentences);
    expect(wrong.findings.decided.sentences.at(-1)).toEqual(
      saying`The leader at the very end wins only 0.00% (…): check that the "standing" is meant to be 'highest'.`,
    );
  });
});

describe('a runaway', () => {
  const withInterest = (rate, seats) =>
    pointsGame(
      12,
      ({ points }, table) => {
        for (const seat of range(seats)) points[seat] += rate * points[seat] + table.roll(6);
      },
      { seats },
    );

  test.each([
    [0.1, 2, 'runs away'],
    [0.1, 6, 'runs away'],
    [-0.1, 3, 'is pulled back'],
  ])('points that earn interest of %d, with %d seats: a leader %s', async (rate, seats, verdict) => {
    const { runaway } = (await resultsOf(withInterest(rate, seats))).findings;
    expect(runaway).toMatchObject({ verdict, growth: { from: 6, to: 12, games: 2000 } });
    expect(runaway.growth.factor).toBeCloseTo((1 + rate) ** 6, 1);
  });

  const strength = { stats: { might: [0, 4] } };
  const byMight = ({ players, points }, table) => {
    for (const [seat, { might }] of players.entries()) points[seat] += table.roll(6) + might + seat;
  };
  const beats = ({ players: [one, other], points }, table) => {
    points[0] += table.roll(6) + ((one.might - other.might + 5) % 5 < 3 ? 2 : 0);
    points[1] += table.roll(6) + 1;
  };
  const raceTo = (goal) => ({
    ...walk(0),
    step(state, table) {
      state.turn ??= table.roll(2);
      state.points[state.turn++ % 2] += table.roll(6) + 2;
      return Math.max(...state.points) >= goal ? onPoints(state.points) : undefined;
    },
  });
  const knockOut = pointsGame(
    12,
    (state, table) => {
      state.out ??= range(5).map(() => table.roll(24));
      for (const seat of range(5)) state.points[seat] += table.roll(6);
    },
    {
      seats: 5,
      seatSeries: {
        points: {
          standing: 'highest',
          of: ({ points, out, round }, seat) => (out?.[seat] < round ? null : points[seat]),
        },
      },
    },
  );

  test.each([
    ['stronger builds and seats', pointsGame(12, byMight, { builds: strength })],
    ['those at a table of four', pointsGame(12, byMight, { builds: strength, seats: 4 })],
    ['builds that counter each other', pointsGame(12, beats, { builds: strength })],
    ['turns taken from a drawn start, in games of unlike length', raceTo(60)],
    ['sides that drop out', knockOut],
  ])('is not found in %s', async (_name, game) => {
    const run = await recordedRunsOf(game, { games: 400 });
    const all = range(40).map((number) => run(number).findings.runaway);
    expect(total(all.map(({ growth }) => growth.factor)) / all.length).toBeCloseTo(1, 1);
    expect(shareOf(all, ({ growth }) => covers(growth, 1))).toBeGreaterThan(0.84);
    expect(all.filter(({ verdict }) => verdict === 'runs away' || verdict === 'is pulled back')).toEqual([]);
  });

  test("nor is a side's turn to move taken for being pulled back, in a game too short to go round", async () => {
    expect((await resultsOf(raceTo(12))).findings.runaway.sentences).toEqual([
      'There is no telling whether a leader runs away: the games are too short.',
    ]);
  });
});

test('in games of unlike length, each counts at every point, by the share of its own length', async () => {
  // A game has 10 or 30 rounds. A coin picks the leader until 65% of them are gone, and from then on the winner leads.
  const game = {
    ...walk(0),
    step(state, table) {
      state.rounds ??= 20 * table.roll(2) - 10;
      state.winner ??= table.roll(2) - 1;
      const leader = ++state.round > 0.65 * state.rounds ? state.winner : table.roll(2) - 1;
      state.points = [+(leader === 0), +(leader === 1)];
      return state.round < state.rounds ? undefined : { top: [leader] };
    },
  };
  expect((await resultsOf(game)).findings.decided.sentences).toEqual([
    saying`At 70% of the way through, and from then on, the leader nearly always wins. At that point it wins 100.00% (…) of the 2,000 games that have one.`,
    saying`At 50% of the way through, the leader wins ${about(50, 3)}% (…) of the 2,000 games that have one.`,
  ]);
});

test('a draw is no win for the leader', async () => {
  // After one round of two there is always a leader, who wins half the time and otherwise draws.
  const { decided } = (await resultsOf(walk(2))).findings;
  expect(decided.sentences).toEqual([
    saying`The lead does not settle it: even after 1 round of 2, the leader wins only ${about(50, 3)}% (…) of the 2,000 games that have one.`,
  ]);
});

test('changes of lead are counted at every tick, even in a game too long to keep them all', async () => {
  const swaps = pointsGame(1001, ({ points, round }) => {
    points[round % 2] += round === 0 ? 1 : 2;
  });
  const { leadChanges, runaway } = (await resultsOf(swaps, { games: 50 })).findings;
  expect(leadChanges.perGame.mean).toBe(1000);
  expect(runaway.sentences[0]).toContain('There is no telling');
});

test.each([
  ['there is only one side', pointsGame(3, () => {}, { seats: 1 })],
  [
    'this mode has no "seatSeries" with a "standing", which would say who is ahead',
    walk(3, { seatSeries: { round: ({ round }) => round } }),
  ],
  ['no side was ever alone ahead of another on “Points”', pointsGame(3, () => {})],
  ['no recorded game was finished', walk(9, { stepLimit: 5 })],
  [
    'the sides win and lose together',
    walk(0, { step: (_state, table) => ({ top: table.roll(2) === 1 ? [0, 1] : [] }) }),
  ],
])('the lead is not followed where %s', async (cause, game) => {
  const { leadChanges, decided, runaway } = (await resultsOf(game, { games: 20 })).findings;
  for (const { sentences } of [leadChanges, decided, runaway])
    expect(sentences).toEqual([`The lead is not followed: ${cause}.`]);
});
