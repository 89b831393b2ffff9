import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { simulate, train } from '../../library/index.js';
import { defineMode } from '../../sim/api/index.js';
import { COIN, example } from '../plugins/support.js';
import { PEEK, PEEKS } from '../secrets/games.js';
import { workspace } from '../support/cli.js';
import { naming, TRICK, TRICK_BEST } from './games.js';

const space = workspace();
const BRIEFLY = { effort: 0.01, games: 2000 };
const scoreIn = async (game, options = {}) => (await train({ game, ...BRIEFLY, ...options })).against[0].score;

test.each([false, true])(
  'it finds a trick that the written strategy misses, and says when to use it (unaided: %s)',
  async (unaided) => {
    const { against, conclusions, habits, isBroken } = await train({
      game: TRICK,
      effort: 0.02,
      games: 10_000,
      unaided,
    });
    expect(against.map(({ strategy }) => strategy)).toEqual(['plain', 'random']);
    expect(Math.abs(against[0].score - TRICK_BEST)).toBeLessThan(0.015);
    expect(conclusions.strength).toMatch(/^It beats plain by [789]\.\d points .* where plain scores 50\.0%\.$/);
    expect(Math.abs(habits.agreement - 2 / 3)).toBeLessThan(0.02);
    expect(conclusions.habits).toHaveLength(2);
    expect(conclusions.habits[1]).toMatch(
      /“trick”, it takes it more .*“safe” less: 3\d% of the time, against 0%\. When sign is moon: 100%|“safe”, it takes it less .*“trick” more: 6\d% .*When sign is moon: 0%/,
    );
    expect(conclusions.changes).toEqual([
      expect.stringMatching(/^“trick” is no longer hardly used: it goes from 0\.0% to 3\d\.\d%/),
    ]);
    expect(isBroken).toBe(false);
  },
);

test('it says first that it is no better than a default which is perfect', async () => {
  const strategies = { wise: ({ sign }) => (sign === 'moon' ? 'trick' : 'safe') };
  const { conclusions } = await train({ game: { ...TRICK, strategies }, ...BRIEFLY });
  expect(conclusions.strength).toMatch(/^It is no better than wise/);
  expect(conclusions.changes).toEqual([expect.stringMatching(/^No finding changes beyond noise/)]);
});

test('it calls a game broken in which one option always wins', async () => {
  const step = (state, table) => {
    const seat = state.turns++ % 2;
    state.points[seat] += table.choose(seat, ['farm', 'trade', 'raid']) === 'raid' ? 3 + table.roll(2) : table.roll(2);
    if (state.turns === 8) return { top: [state.points[0] + table.roll(2) - 1.5 > state.points[1] ? 0 : 1] };
  };
  const game = { start: () => ({ turns: 0, points: [0, 0] }), step };
  const { isBroken, conclusions } = await train({ game, effort: 0.02, games: 20_000 });
  expect(isBroken).toBe(true);
  expect(conclusions.broken[1]).toMatch(/^One rule is all there is to it: always take “raid”\./);
});

test('it finds the faction that only good play makes strong', async () => {
  const step = ({ factions }, table) => {
    const strengths = factions.map((faction, seat) => {
      const isBold = table.choose(seat, ['wait', 'dare']) === 'dare';
      return table.roll(12) + (faction === 'fox' ? (isBold ? 6 : 0) : isBold ? 0 : 3) + seat / 2;
    });
    return { top: [strengths[0] > strengths[1] ? 0 : 1] };
  };
  const builds = { traits: { faction: ['owl', 'fox'] } };
  const game = { builds, start: (players) => ({ factions: players.map(({ faction }) => faction) }), step };
  const { ranking, conclusions } = await train({
    game: { ...game, strategies: { timid: () => 'wait' } },
    effort: 0.02,
    games: 8000,
  });
  // A lead of three on a d12 wins 99 times in 144, and ties 9, which go by the seat.
  const [fox] = ranking;
  expect(fox.label).toBe('fox');
  expect(Math.abs(fox.learned - 103.5 / 144)).toBeLessThan(0.025);
  expect(Math.abs(fox.usual - 40.5 / 144)).toBeLessThan(0.025);
  expect(conclusions.changes[0]).toBe('fox takes first place from owl.');
});

describe('secrets', () => {
  test.each([
    ['a view', PEEK],
    ['piles', PEEKS['drawn from a pile']],
  ])('behind %s cannot be learned', async (_how, game) => {
    const guesser = await simulate({ game, games: 3000, strategies: ['learned:0.01'] });
    expect(Math.abs(guesser.seats[0].score - 1 / 6)).toBeLessThan(0.025);
  });

  test('that are not declared can', async () => {
    const { seats } = await simulate({
      game: { ...PEEK, view: undefined, redeal: undefined },
      games: 300,
      strategies: ['learned:0.01'],
    });
    expect(seats[0].score).toBe(1);
  });
});

describe('with hidden picks', () => {
  const MOVES = ['rock', 'paper', 'scissors'];
  const step = (_state, table) => {
    const [one, other] = table.chooseTogether([MOVES, MOVES]).map((move) => MOVES.indexOf(move));
    return one === other ? { top: [0, 1], drawn: true } : { top: [(one + 2) % 3 === other ? 0 : 1] };
  };
  const strategies = Object.fromEntries(MOVES.map((move) => [move, () => move]));
  const game = { start: () => ({}), step, strategies };

  test('it mixes, as rock, paper and scissors needs', async () => {
    const { against } = await train({ game, effort: 0.05, games: 20_000, unaided: true });
    for (const { score } of against) expect(Math.abs(score - 0.5)).toBeLessThan(0.06);
  });

  test('it mixes even if the default is predictable, and says by how much that can be beaten', async () => {
    const out = `${space.folder}/mixing.json`;
    const rocky = { ...game, strategies: { rock: strategies.rock } };
    const { conclusions } = await train({ game: rocky, effort: 0.05, games: 4000, out });
    expect(conclusions.strength).toMatch(/rock can be beaten by more: part-way through, it scored (9\d|>99|100)%/);
    const { entrants } = await simulate({ game, games: 4000, strategies: [out], against: ['strategy=scissors'] });
    expect(entrants[0].score).toBeGreaterThan(0.4);
  });

  test('it makes the most of an opponent that it was given', async () => {
    const { entrants } = await simulate({
      game: { ...game, strategies: { rock: strategies.rock } },
      games: 1000,
      strategies: ['learned:0.02'],
      against: ['strategy=rock'],
    });
    expect(entrants[0].score).toBeGreaterThan(0.95);
  });
});

test('it owns up to a trick that imitation hid from it, and names the seat', async () => {
  const step = (state, table) => {
    if (table.choose(0, ['ram', 'dig']) === 'dig') state.dug++;
    else state.rammed++;
    if (++state.round === 12) return { top: [state.dug === 12 || table.roll(20) <= state.rammed ? 0 : 1] };
  };
  const game = { start: () => ({ round: 0, dug: 0, rammed: 0 }), step, strategies: { plain: () => 'ram' } };
  const { isBroken, conclusions } = await train({ game, effort: 0.005, games: 4000 });
  expect(isBroken).toBe(true);
  expect(conclusions.broken[1]).toMatch(
    /^It missed a trick: taking “dig” whenever that is on offer scores 100\.0% .* in seat 0 /,
  );
});

test('it gives no all-clear on a few games', async () => {
  const { conclusions } = await train({ game: TRICK, effort: 0.005, games: 10 });
  expect(
    [...conclusions.broken, ...conclusions.habits].map((line) => line.startsWith('There were too few games')),
  ).toEqual([true, true]);
});

test("its habits go by the game's questions and names", async () => {
  const step = (_state, table) => {
    const [bid, card] = [table.choose(0, [1, 2], 'bid'), table.choose(0, [0, 1], 'play')];
    return { top: bid === 2 && card === 1 ? [0] : [] };
  };
  const optionName = (option, { question }) => (question === 'play' ? ['low card', 'high card'][option] : undefined);
  const { habits } = await train({ game: { seats: 1, start: () => ({}), step, optionName }, ...BRIEFLY });
  expect(habits.options.map(({ option }) => option).sort()).toEqual(['bid 1', 'bid 2', 'high card', 'low card']);
});

describe('it reads a face that is kept', () => {
  class Tray {
    constructor(readonly face) {}
  }
  const WORDS = ['', 'one', 'two', 'three', 'four'];
  test.each(
    Object.entries({
      'in a Map': (state, face) => Object.assign(state, { seen: new Map([['face', face]]) }),
      'in a Set': (state, face) => Object.assign(state, { seen: new Set([WORDS[face]]) }),
      'in a typed array': (state, face) => Object.assign(state, { seen: Uint8Array.of(0, face) }),
      'in a class, on a cycle': (state, face) =>
        Object.assign(state, { tray: Object.assign(new Tray(face), { state }) }),
      'as a fraction': (state, face, table) => Object.assign(state, { seen: face + table.roll(1000) / 3000 }),
      'as a huge number': (state, face) => Object.assign(state, { seen: -(1e9 ** face) }),
      'under an odd key': (state, face) => Object.assign(state, { '"]; throw 1; //\u2028': face }),
      'beside values that are no numbers': (state, face) =>
        Object.assign(state, { face, odd: [NaN, Infinity, 1n, () => 1, Symbol()][face] }),
      'at the end of a long log': (state, face, table) =>
        Object.assign(state, {
          log: [...Array.from({ length: table.roll(90) }, (_, line) => `line ${line} ${table.roll(1e6)}`), WORDS[face]],
        }),
    }),
  )('%s', async (_how, hide) => {
    expect(await scoreIn(naming(hide), { games: 400 })).toBeGreaterThan(0.95);
  });

  test('only in the hints', async () => {
    const game = naming((state, face) => Object.assign(state, { face: () => face }));
    expect(await scoreIn(game)).toBeLessThan(0.3);
    expect(await scoreIn({ ...game, hints: { view: ({ face }) => ({ face: face() }) } }, { games: 400 })).toBe(1);
    expect(await scoreIn({ ...game, hints: { option: ({ face }, option) => option === face() } }, { games: 400 })).toBe(
      1,
    );
  });
});

test('a measure of progress teaches what wins alone would not', async () => {
  const step = (state, table) => {
    state.sign = table.roll(3);
    state.right += +(table.choose(0, [1, 2, 3]) === state.sign);
    if (++state.turns === 25) return { top: state.right >= 23 ? [0] : [] };
  };
  const game = { seats: 1, start: () => ({ turns: 0, right: 0, sign: 0 }), step };
  expect(await scoreIn(game, { games: 400 })).toBeLessThan(0.05);
  expect(await scoreIn({ ...game, hints: { progress: ({ right }) => right } }, { games: 400 })).toBeGreaterThan(0.95);
});

test('unlike sides are both learned', async () => {
  const step = (state, table) => {
    state.sign = table.roll(3);
    const [hero, monster] = [table.choose(0, [1, 2, 3]) === state.sign, table.choose(1, [1, 2, 3]) !== state.sign];
    return { top: [table.roll(4) <= 2 + hero - monster ? 0 : 1] };
  };
  const opponents = { strategies: { lazy: ({ sign }) => sign } };
  const hunt = defineMode({ opponents, create: () => ({ start: () => ({ sign: 0 }), step }) });
  const game = { modes: { hunt } };
  const out = `${space.folder}/hunt.json`;
  const { against, instead } = await train({ game, effort: 0.02, games: 4000, out });
  expect([against[0].strategy, instead[0].strategy]).toEqual(['lazy', 'random']);
  expect(Math.abs(against[0].score - 3 / 4)).toBeLessThan(0.025);
  const { entrants } = await simulate({ game, games: 4000, strategies: [out], against: [`strategy="${out}"`] });
  expect(Math.abs(entrants[0].score - 1 / 2)).toBeLessThan(0.025);
});

test("a campaign's games are played as learned", async () => {
  const duel = defineMode({ create: () => ({ start: TRICK.start, step: TRICK.step }), strategies: TRICK.strategies });
  const step = (_state, table) => table.play({ mode: 'duel', game: TRICK, state: TRICK.start(), players: [0, 1] });
  const cup = defineMode({ create: () => ({ start: () => ({}), step }), strategies: TRICK.strategies });
  const game = { modes: { cup, duel } };
  const { entrants } = await simulate({ game, games: 10_000, strategies: ['learned:0.02', 'plain'] });
  expect(Math.abs(entrants[0].score - TRICK_BEST)).toBeLessThan(0.017);
  await expect(train({ game })).rejects.toThrow(
    /cup is a campaign, and only the games within it can be learned; train --mode duel/,
  );
});

test('a value that it never met is played like any other', async () => {
  const game = { ...naming((state, face) => Object.assign(state, { face })), rules: { odd: false } };
  const step = (state, table, { odd }) => {
    if (odd) Object.assign(state, { face: [1e9, 'text', null, {}, -5][table.roll(5) - 1] });
    return odd ? { top: table.choose(0, [1, 'new', { what: 1 }]) ? [0] : [] } : game.step(state, table);
  };
  const out = `${space.folder}/odd.json`;
  await train({ game: { ...game, step }, ...BRIEFLY, out });
  expect(
    (await simulate({ game: { ...game, step }, games: 100, strategies: [out], set: ['odd=true'] })).entrants[0].score,
  ).toBe(1);
});

test('a game with no decisions, or too many options, is refused with the cause', async () => {
  await expect(train({ game: COIN })).rejects.toThrow(
    /cannot learn this game: nobody had a choice to make in [\d,]+ games/,
  );
  const options = Array.from({ length: 2001 }, (_, place) => place);
  const step = (_state, table) => ({ top: [table.choose(0, options) % 2] });
  await expect(train({ game: { ...COIN, step }, ...BRIEFLY })).rejects.toThrow(/at most 2,000 options, not 2,001/);
});

test('one seed gives one file, on any number of workers, and another seed another', () => {
  const [one, three, other] = [
    ['1', '1'],
    ['3', '1'],
    ['1', '2'],
  ].map(([workers, seed]) => {
    const flags = ['--effort', '0.003', '--games', '30', '--workers', workers, '--seed', seed];
    const { file } = space.json('train', example('high-wind/game.ts'), ...flags);
    return JSON.parse(readFileSync(`${space.folder}/${file}`, 'utf8'));
  });
  expect(three).toEqual(one);
  expect(other.weights).not.toBe(one.weights);
});

test('a co-operative game that good play always wins is called broken, and its score is told once', async () => {
  const step = (state, table) => {
    state.sign = table.roll(2);
    const right = [0, 1].every((seat) => table.choose(seat, [1, 2]) === state.sign);
    return { top: right ? [0, 1] : [] };
  };
  const { conclusions } = await train({ game: { start: () => ({ sign: 0 }), step }, ...BRIEFLY });
  expect(conclusions.strength).toMatch(/a table of learned players scores 100\.0.*and one of random 2\d\.\d%/);
  expect(conclusions.changes).toEqual([expect.stringMatching(/^The score rises from 2\d\.\d% to 100\.0%\.$/)]);
  expect(conclusions.broken[1]).toMatch(/^When all play as learned, each player scores 100\.0%/);
});
