import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { COIN, play } from './support.js';

const one = () => 1;
const plan = (game, request = {}) => makePlan({ ...request, game: holdInThread(game) });

describe('a definition that is wrong is bad input, and the message says where', () => {
  test.each([
    [{ step: undefined }, 'step is missing; it must be a function'],
    [{ mesures: {} }, 'unknown key "mesures"; did you mean "measures"?'],
    [{ seats: 57 }, 'seats must be a whole number from 1 to 56, not 57'],
    [{ seats: { min: 3, max: 5, default: 6 } }, 'seats has a default of 6, outside 3 to 5'],
    [{ name: 'wrestlefest' }, 'like a built-in game'],
    [{ rules: { cost: { gold: Infinity } } }, 'rules.cost.gold must be a finite number'],
    [{ rules: { cost: one } }, 'rules.cost must be a finite number'],
    [{ rules: { game: 1 } }, 'rules.game is how a rules file names its game'],
    [{ measures: { Winner: one } }, 'measures.Winner clashes with the result column "winner"'],
    [{ seatMeasures: { score: one } }, 'seatMeasures.score clashes with the result column "score"'],
    [{ actions: ['go'], seatMeasures: { choseGo: one } }, 'clashes with the result column "choseGo"'],
    [{ actions: ['go on', 'goOn'] }, 'actions.1 clashes'],
    [{ measures: { result_0: one } }, 'measures.result_0 ends in _ and a number'],
    [{ measures: { 'a b': one } }, 'must be a letter followed by'],
    [{ measures: { a: { lable: 'A', of: one } } }, 'measures.a has an unknown key "lable"; did you mean "label"?'],
    [{ measures: { a: { categories: Array.from({ length: 256 }, (_, n) => `${n}`), of: one } } }, 'at most 255'],
    [{ measures: { a: { categories: ['x', 'x'], of: one } } }, 'lists "x" twice'],
    [{ measures: { turns: one }, length: 'turn' }, 'did you mean "turns"?'],
    [{ builds: { stats: { might: [3, 1] } } }, 'builds.stats.might must be [lowest, highest]'],
    [{ builds: { stats: { strategy: [0, 1] } } }, 'cannot be called "strategy"'],
    [{ builds: () => ({ stat: {} }) }, 'builds has an unknown key "stat"; did you mean "stats"?'],
    [{ strategies: { bold: { chose: one } } }, 'strategies.bold has an unknown key "chose"; did you mean "choose"?'],
    [{ strategies: { bold: 3 } }, 'strategies.bold must be a function, or an object'],
  ])('case %#', async (part, message) => {
    const error = await plan({ ...COIN, ...part }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });

  test('in the full form too', async () => {
    await expect(plan({ modes: {} })).rejects.toThrow('modes must hold at least one mode');
    await expect(plan({ modes: { duel: { create: () => ({ ...COIN, cpy: one }) } } })).rejects.toThrow(
      'modes.duel.create() has an unknown key "cpy"; did you mean "copy"?',
    );
    await expect(plan({ modes: { duel: { create: () => COIN, defaultStrategy: 'randm' } } })).rejects.toThrow(
      'did you mean "random"?',
    );
  });
});

test.each([
  0,
  'won',
  null,
  { winner: 0 },
  { top: 0 },
  { top: [2] },
  { top: [0, 0] },
  { top: [0, 1], draw: true },
  { top: [0], drawn: true },
])('%j is not an outcome', (outcome) =>
  expect(play({ ...COIN, step: () => outcome })).rejects.toThrow(/game 0 failed: .* is not an outcome/),
);

test('a measure must give what it says', async () => {
  await expect(play({ ...COIN, measures: { a: () => NaN } })).rejects.toThrow('the measure a gave NaN');
  await expect(play({ ...COIN, measures: { a: () => 'x' } })).rejects.toThrow('text needs { categories');
  expect([...(await play({ ...COIN, measures: { a: () => true } }, { games: 2 })).a]).toEqual([1, 1]);
});

test('a game cannot write to its rules or its players, which outlive it', async () => {
  const changing = (change) =>
    play({ ...COIN, rules: { pot: 1 }, start: (players, rules) => [change(players, rules)] });
  await expect(changing((_, rules) => rules.pot++)).rejects.toThrow("read only property 'pot'");
  await expect(changing(([player]) => Object.assign(player, { name: '' }))).rejects.toThrow("property 'name'");
});

test('the rules keep the shape of their defaults', async () => {
  const game = { ...COIN, rules: { goal: 3, cards: [{ cost: 1 }, { cost: 2, wild: true }] } };
  const { rules } = await plan(game, { set: ['goal=2.5', 'cards.2={ cost: 5 }'] });
  expect(rules).toEqual({ goal: 2.5, cards: [{ cost: 1 }, { cost: 2, wild: true }, { cost: 5 }] });
  await expect(plan(game, { set: ['gaol=4'] })).rejects.toThrow('did you mean "goal"?');
  await expect(plan(game, { set: ['cards.0.cost=free'] })).rejects.toThrow('cards.0.cost must be a number');
});

test('asking for what a game lacks says what to add', async () => {
  await expect(plan(COIN, { set: ['goal=4'] })).rejects.toThrow('has no "rules"; add them for numbers to change');
  await expect(plan(COIN, { entrants: ['might=2'] })).rejects.toThrow('has no "builds"');
  await expect(plan(COIN, { sample: 2 })).rejects.toThrow('has no "builds"');
  await expect(plan(COIN, { strategies: ['mcts'] })).rejects.toThrow('no "copy"');
  await expect(plan(COIN, { strategies: ['optimal'] })).rejects.toThrow('no "key"');
});

describe('the default field', () => {
  const labels = async (game, request) =>
    (await plan({ ...COIN, ...game }, request)).entrants.map(({ label }) => label);

  test('is every build, under the rules in force', async () => {
    const game = { rules: { points: 1 }, builds: ({ points }) => ({ stats: { wit: [0, 9], grit: [0, 9] }, points }) };
    expect(await labels(game, { set: ['points=2'] })).toEqual(['Wit2 Grit0', 'Wit1 Grit1', 'Wit0 Grit2']);
  });

  test('is every faction, where there are only traits', async () => {
    expect(await labels({ builds: { traits: { clan: ['owl', 'fox', 'elk'] } } })).toEqual(['owl', 'fox', 'elk']);
  });

  test('fills the table with the strategies given, where there are no builds', async () => {
    const game = { seats: 3, strategies: { shy: () => 0 } };
    expect(await labels(game, { strategies: ['shy', 'random'] })).toEqual(['shy', 'random', 'shy #2', 'random #2']);
  });
});

test('a game that is a class may have a board and a prompt of its own', async () => {
  class Race {
    board = [0, 1];
    prompt = 'Go';
    start = () => ({});
    step = (_state, table) => ({ top: [this.board[table.roll(2) - 1]] });
  }
  await expect(play(new Race())).resolves.toEqual(await play(COIN));
});
