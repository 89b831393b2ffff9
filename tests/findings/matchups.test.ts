import { describe, expect, test } from 'vitest';
import { byEntrant, duel, findingsFor, runsOf, shareOfRuns, tableDuel } from './support.js';

const picks = (...names) => names.map((name) => `${name},pick=${name.toLowerCase().replace(/\d/, '')}`);
const within = (share, margin) => ({ asymmetricMatch: (value) => Math.abs(value - share) <= margin });
const CYCLE = { rock: { scissors: 0.8 }, paper: { rock: 0.8 }, scissors: { paper: 0.8 } };

describe('rock-paper-scissors with a duplicate', () => {
  const thirds = (margin) => [1 / 3, 1 / 3, 1 / 6, 1 / 6].map((share) => within(share, margin));
  const sharesOf = ({ mix }) => mix.entrants.map(({ share }) => share);
  const entrants = picks('Rock', 'Paper', 'Scissors', 'Scissors2');

  test('entered twice, is pooled, and has one cycle and no dominance', async () => {
    const findings = await findingsFor(tableDuel(CYCLE), { entrants, games: 24_000 });
    expect(sharesOf(findings)).toEqual(thirds(0.02));
    expect(findings.identical).toEqual([['Scissors', 'Scissors2']]);
    expect(findings.cycles.found.map((links) => links.map(({ winner }) => winner))).toEqual([
      ['Rock', 'Scissors', 'Paper'],
    ]);
    expect(byEntrant(findings.counters.best, 'counter')).toEqual({
      Rock: 'Paper',
      Paper: 'Scissors',
      Scissors: 'Rock',
    });
    expect(findings.dominance).toMatchObject({ dominant: null, dominated: [] });
  });

  test('under another name, shares evenly in every run, with ranges that admit any split', async () => {
    const shears = { paper: 0.8, rock: 0.2 };
    const run = await runsOf(tableDuel({ ...CYCLE, shears }), { games: 12_000 });
    for (let number = 0; number < 10; number++) expect(sharesOf(run(number))).toEqual(thirds(0.03));
    const { mix } = run();
    expect(mix.lookalikes.map((labels) => labels.toSorted())).toEqual([['scissors', 'shears']]);
    expect(mix.entrants[3]).toMatchObject({ low: 0, high: within(1 / 3, 0.08) });
  });

  test('with no dice, is exact, even if the game goes by names alone', async () => {
    const beaten = { Rock: 'Scissors', Paper: 'Rock', Scissors: 'Paper' };
    const game = {
      start: (players) => ({ hands: players.map(({ name }) => name.split(' ')[0]) }),
      step: ({ hands: [one, other] }) =>
        one === other ? { top: [0, 1], drawn: true } : { top: [+(beaten[one] !== other)] },
    };
    const findings = await findingsFor(game, { entrants: ['Rock', 'Paper', 'Scissors', 'Scissors'], games: 1200 });
    expect(sharesOf(findings)).toEqual(thirds(1e-6));
  });
});

describe('the ranges of a mix all cover the exact one in 95% of runs or more', () => {
  const coverage = async (game, games, exact) => {
    const run = await runsOf(game, { games });
    const all = Array.from({ length: 100 }, (_, number) => run(number).mix.entrants);
    const covers = (shares) =>
      shares.length > 0 && shares.every(({ low, high }, at) => low <= exact[at] && exact[at] <= high);
    return { share: all.filter(covers).length / all.length, first: all[0] };
  };

  test('in a cycle with unequal stakes, where they are narrow', async () => {
    // Each share goes by the stake of the matchup that it is not in.
    const game = tableDuel({ rock: { scissors: 0.7 }, paper: { rock: 0.6 }, scissors: { paper: 0.8 } });
    const { share, first } = await coverage(game, 6000, [1 / 2, 1 / 3, 1 / 6]);
    expect(share).toBeGreaterThanOrEqual(0.95);
    for (const { low, high } of first) expect(high - low).toBeLessThan(0.3);
  });

  test('where the one best entrant is lost among many close ones', async () => {
    const worth = ({ rank }) => (rank === 0 ? -0.3 : 0.002 * rank);
    const game = duel({ stats: { rank: [0, 11] } }, (one, other) => 0.5 + worth(one) - worth(other));
    const exact = [1, ...new Array(11).fill(0)];
    expect((await coverage(game, 6600, exact)).share).toBeGreaterThanOrEqual(0.95);
  });
});

test('a ladder has a dominant entrant, and all the rest are dominated', async () => {
  const game = duel({ stats: { might: [0, 2] } }, (one, other) => 0.5 + 0.15 * (one.might - other.might));
  const { dominance, mix, cycles, counters } = await findingsFor(game, { games: 6000 });
  expect(dominance.dominant).toBe('Might2');
  expect(byEntrant(dominance.dominated, 'gap')).toEqual({ Might0: within(0.3, 0.04), Might1: within(0.15, 0.04) });
  expect(byEntrant(mix.entrants, 'low')).toEqual({ Might0: 0, Might1: 0, Might2: 1 });
  expect([cycles.found, counters.upsets]).toEqual([[], []]);
});

test('a weak entrant that beats the strongest is its counter, and is not dominated', async () => {
  const game = tableDuel({
    giant: { knight: 0.9, archer: 0.9, mouse: 0.3 },
    knight: { mouse: 0.9 },
    archer: { mouse: 0.9 },
    mouse: {},
  });
  const { counters, dominance } = await findingsFor(game, { games: 6000 });
  expect(counters.upsets).toMatchObject([{ counter: 'mouse', entrant: 'giant', score: within(0.7, 0.04) }]);
  expect(dominance).toMatchObject({ dominant: null, dominated: [] });
});

test('a cycle of four is found, though it holds no triangle', async () => {
  const game = tableDuel({ a: { b: 0.8 }, b: { c: 0.8 }, c: { d: 0.8 }, d: { a: 0.8 } });
  const { cycles } = await findingsFor(game, { games: 3000 });
  expect(cycles.sentences).toEqual([
    expect.stringContaining('a beats b, which beats c, which beats d, which beats a;'),
  ]);
});

test('against opponents, both sides get the mix of the rectangular game', async () => {
  const game = tableDuel({
    sword: { orc: 0.9, bat: 0.3 },
    bow: { orc: 0.4, bat: 0.6 },
    spoon: { orc: 0.2, bat: 0.2 },
    orc: {},
    bat: {},
  });
  const request = { entrants: picks('Sword', 'Bow', 'Spoon'), against: picks('Orc', 'Bat'), games: 24_000 };
  const { mix, counters, dominance } = await findingsFor(game, request);
  expect(byEntrant(mix.entrants, 'share')).toEqual({ Sword: within(1 / 4, 0.04), Bow: within(3 / 4, 0.04), Spoon: 0 });
  expect(byEntrant(mix.against, 'share')).toEqual({ Orc: within(3 / 8, 0.04), Bat: within(5 / 8, 0.04) });
  expect(mix.entrants[2].high).toBe(0);
  expect(mix.value).toMatchObject({ score: within(0.525, 0.015) });
  expect(byEntrant(counters.best, 'counter')).toEqual({ Orc: 'Sword', Bat: 'Bow' });
  expect(dominance).toMatchObject({ dominant: null, dominated: [{ entrant: 'Spoon' }] });
});

test.each([1, 4])('with %i seats there is a dominant entrant, and a reason for no mix', async (seats) => {
  const game = {
    seats,
    builds: { stats: { luck: [1, 5] } },
    start: (players) => ({ players }),
    step({ players }, table) {
      const rolls = players.map(({ luck }) => table.roll(1000) + 200 * luck);
      return { top: Math.max(...rolls) > 1100 ? [rolls.indexOf(Math.max(...rolls))] : [] };
    },
  };
  const { dominance, mix } = await findingsFor(game, { games: 5000 });
  expect(dominance.dominant).toBe('Luck5');
  expect(mix).toMatchObject({ entrants: [], sentences: [expect.stringMatching(/no opponent|4 seats/)] });
});

test.each([
  ['two seats', { games: 2100 }],
  ['opponents', { games: 1200, against: ['a=4,b=0,c=0', 'a=0,b=4,c=0'] }],
  ['three seats', { games: 1500, seats: 3 }],
])('fifteen builds that are all as good have no finding in about 19 runs of 20: %s', async (_, request) => {
  const game = {
    seats: { min: 2, max: 3 },
    builds: { stats: { a: [0, 4], b: [0, 4], c: [0, 4] }, points: 4 },
    start: (players) => ({ seats: players.length }),
    step: ({ seats }, table) => ({ top: [table.roll(seats) - 1] }),
  };
  const run = await runsOf(game, request);
  const quiet = shareOfRuns(200, (number) => {
    const { dominance, counters, cycles, mix, statWorth } = run(number);
    const found = [dominance.dominated, counters.best, cycles.found, mix.entrants].flat();
    return found.length === 0 && dominance.dominant === null && !statWorth.moves.some(({ significant }) => significant);
  });
  expect(quiet).toBeGreaterThanOrEqual(0.92);
});
