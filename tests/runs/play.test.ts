// A person in a seat, held to the games that strategies play, and kept from secrets.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { plainBoard } from '../../sim/engine/plain-board.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { lineUpOf, PLAY_LIMITS, placesIn } from '../../sim/runs/play/line-up.js';
import { playByHand } from '../../sim/runs/play/play.js';
import { narrate } from '../../sim/runs/replay.js';
import { workspace } from '../support/cli.js';
import { MODES } from '../support/modes.js';

const data = workspace().runs;
const planOf = (request) => makePlan({ seed: 1, ...request });
const example = (file) => join(PACKAGE_ROOT, 'examples', file);
const ownGame = async (game, request = {}) => planOf({ game: await holdInThread(game), ...request });
const textsOf = (lines) => lines.flatMap(({ text, choice }) => (choice === undefined ? text : []));

async function play(plan, asked, choices: number[] = []) {
  return (await playByHand(plan, lineUpOf(plan, asked), choices, { data })).played;
}

/** Plays on to the end, and gives every position. */
async function follow(plan, asked, pick = ({ hint }) => hint) {
  const positions = [await play(plan, asked)];
  for (let [last] = positions; last.question !== null; positions.push(last))
    last = await play(plan, asked, [...last.choices, pick(last.question)]);
  return positions;
}

const asItsOwnStrategy = (plan, asked) => ({ ...asked, hint: lineUpOf(plan, asked).plays[asked.seat] });

describe('following the hints gives the game that the strategy itself plays', () => {
  const modes = MODES.filter(({ sample }) => sample.titles === undefined);
  const SHORT = {
    wrestlefest: ['timeLimit=8', 'cage.hits=8'],
    slaughterbowl: ['roundsPerHalf=1'],
    bakehouse: ['roundsPerStage=1'],
  };
  const cases = [
    ...modes.map(({ game, mode }) => [`${game} ${mode}`, { game, mode, set: SHORT[game] }]),
    ['the team in Slaughter Bowl', { game: 'slaughterbowl', set: SHORT.slaughterbowl }, 0],
    ['with dice of its own', { strategies: ['random'] }, 0],
    ['with search on both sides, remembered from move to move', { strategies: ['mcts:8'] }, 1],
  ];
  test.each(cases)('%s', async (_, request, given?) => {
    const plan = await planOf(request);
    const told = await narrate(plan, 3);
    // In a royale, some are out before their first turn.
    const seat = given ?? (plan.seats > 2 ? told.seats.findIndex(({ result }) => result !== 'loss') : 1);
    const positions = await follow(plan, asItsOwnStrategy(plan, { game: 3, seat }));
    expect(positions.length).toBeGreaterThan(1);
    expect(textsOf(positions.at(-1).lines)).toEqual(textsOf(told.lines));
    expect(positions.at(-1).results).toEqual(told.seats.map(({ result }) => result));
    for (const { question } of positions.slice(0, -1)) {
      expect(`${question.text} ${question.options}`).not.toMatch(/undefined|NaN|object|You are asked|do you choose/);
      expect(new Set(question.options).size).toBe(question.options.length);
    }
  });

  test('with secrets, against search', async () => {
    const plan = await planOf({ game: example('high-wind/game.ts'), strategies: ['mcts:4'], set: ['rounds=4'] });
    const last = (await follow(plan, asItsOwnStrategy(plan, { seat: 1 }))).at(-1);
    const { seats } = await narrate(plan, 0);
    expect(last.board.table.map(({ Fame }) => Number(Fame))).toEqual(seats.map(({ measures }) => measures.fame));
  });
});

const SOLO = {
  seats: 1,
  start: () => ({ total: 0 }),
  step(state, table) {
    const move = table.choose(0, ['add', 'double', 'stop'], 'What next?');
    if (move === 'stop') return { top: state.total > 0 ? [0] : [] };
    state.total += table.roll(1000) * (move === 'add' ? 1 : 2);
  },
};

test('after a take-back the dice are the same, with or without hints, and another seed has others', async () => {
  const plan = await ownGame(SOLO);
  const total = async (asked, choices) => Number((await play(plan, asked, choices)).board.facts.Total);
  const added = await total({}, [0, 0]);
  expect([await total({}, [1, 1]), await total({ hint: 'random' }, [0, 0])]).toEqual([2 * added, added]);
  expect(await total({ seed: 2 }, [0, 0])).not.toBe(added);
  expect([(await play(plan, {}, [0, 2])).results, (await play(plan, {}, [2])).results]).toEqual([['win'], ['loss']]);
});

test('choices that do not fit are told of, and the game is shown as far as they do', async () => {
  const plan = await ownGame(SOLO);
  expect(await play(plan, {}, [0, 7, 0])).toMatchObject({
    choices: [0],
    misfit: expect.stringContaining('choice 2 takes option 8, of only 3'),
    question: { text: 'What next?', options: ['add', 'double', 'stop'] },
  });
  expect((await play(plan, {}, [2, 0])).misfit).toContain('the game is over after 1 of them');
});

describe('secrets', () => {
  test('in Kuhn poker, all that is sent depends only on the card that is held and the betting', async () => {
    const plan = await planOf({ game: example('kuhn-poker.ts') });
    const answers = new Map();
    for (const seed of range(40)) {
      const played = await play(plan, { seed, seat: 1, plays: ['random', 'random'] });
      const known = JSON.stringify(played.board.facts);
      expect(played).toEqual(answers.get(known) ?? played);
      answers.set(known, played);
    }
    expect(answers.size).toBe(3 * 2);
  });

  test("in High Wind, the other's hand and the decks are only counted, and no dice or commentary are sent", async () => {
    const plan = await planOf({ game: example('high-wind/game.ts'), set: ['rounds=5'] });
    const positions = await follow(plan, { hint: 'thrifty' });
    const { lines } = positions.at(-1);
    const hidden = lines.flatMap(({ seen = [] }) => seen).filter(([part]) => /deck|Supply/.test(part));
    const theirs = positions.flatMap(({ board }) => [board.table[1].Hand, board.table[1].Deck]);
    expect(hidden.length).toBeGreaterThan(5);
    for (const told of [...hidden.map(([, value]) => value), ...theirs]) expect(told).toMatch(/^(\d+ unseen|none)$/);
    expect(lines.flatMap(({ dice }) => dice)).toEqual([]);
    expect(JSON.stringify(positions)).not.toContain('flies');
  });

  test('a game that tells a secret by every means gives the same answers whatever it is', async () => {
    const answersWith = async (secret) => {
      const game = {
        rules: { secret },
        start: (_players, rules) => ({
          hands: [['mine'], [rules.secret]],
          deck: ['ace', 'king'].filter((card) => card !== rules.secret),
        }),
        piles: { 'hands.*': 'owner', deck: 'nobody' },
        step({ hands }, table) {
          const [theirs] = hands[1];
          table.say?.(`They hold ${theirs}.`, theirs);
          table.roll(theirs.length);
          table.choose(1, [theirs, `not ${theirs}`], theirs);
          table.chooseTogether([['high', 'low'], [theirs]]);
          throw new Error(`${theirs} was held`);
        },
        optionName: (option, { state }) => `${option} against ${state.hands[1][0]}`,
        boardToShow: ({ hands }) => ({ facts: { Theirs: `${hands[1][0]}` } }),
        promptToShow: (_options, { state }) => ({ question: `Against ${state.hands[1][0]}?` }),
        copy: (state) => structuredClone(state),
      };
      return follow(await ownGame(game), { hint: 'random' });
    };
    const answers = await answersWith('ace');
    expect(answers).toMatchObject([{ question: { options: ['high', 'low'] } }, { failure: { message: null } }]);
    expect(await answersWith('king')).toEqual(answers);
  });

  test.each([true, false])('hidden picks stay hidden from call to call (commentary: %s)', async (talks) => {
    const plan = await ownGame({
      start: () => ({}),
      step(_state, table) {
        if (talks) table.say?.('They square up.');
        const [, first] = table.chooseTogether([['a', 'b'], ['ambush']]);
        if (talks) table.say?.(`An ${first}!`);
        table.chooseTogether([['c', 'd'], ['wait']]);
        table.choose(0, ['e', 'f']);
        return { top: [0] };
      },
    });
    const positions = await follow(plan, {}, () => 0);
    expect(positions.map((each) => JSON.stringify(each).includes('ambush'))).toEqual([false, false, true, true]);
  });
});

test('a game that catches errors is still broken off at the open question', async () => {
  const plan = await ownGame({
    seats: 1,
    start: () => ({ asked: 0 }),
    step(state, table) {
      state.asked++;
      try {
        table.choose(0, ['a', 'b']);
      } catch {}
    },
  });
  expect(await play(plan, {}, [1])).toMatchObject({ board: { facts: { Asked: '2' } }, results: null, failure: null });
});

test('a line-up is refused if the run could not have it, or if it would be slow', async () => {
  const [singles, day] = [await planOf({}), await planOf({ game: 'slaughterbowl' })];
  const refusals = [
    [singles, { seat: 2 }, 'numbered 0 to 1'],
    [singles, { sides: [1, 1] }, 'cannot take two seats'],
    [singles, { sides: [0, 999] }, 'not in this run'],
    [singles, { plays: ['random'] }, 'each of the 2 seats'],
    [singles, { plays: ['random', 'mcts:playouts=1e4'] }, 'too slow'],
    [singles, { hint: 'mcts:5:with=learned:9' }, 'too long to train'],
    [day, { sides: [0, 1] }, 'for the other side'],
    [await planOf({ mode: 'season' }), {}, 'a campaign cannot be played'],
  ];
  for (const [plan, asked, cause] of refusals) expect(() => lineUpOf(plan, asked)).toThrow(cause);
  expect(() => placesIn('choices', `0${'.0'.repeat(PLAY_LIMITS.choices)}`, PLAY_LIMITS.choices)).toThrow('at most');
  await expect(play(singles, { plays: ['random', 'tactitian'] })).rejects.toThrow('tactician');
});

test('a strategy that is not ready holds up the game, but an adviser does not', async () => {
  const plan = await planOf({});
  const answer = (asked) => playByHand(plan, lineUpOf(plan, asked), [], { data });
  expect(await answer({ plays: ['random', 'optimal'] })).toEqual({ played: null, awaits: 'solving' });
  expect(await answer({ hint: 'learned' })).toMatchObject({ played: { question: { hint: null } }, awaits: 'training' });
});

test('any state can be read, even one that holds itself', () => {
  const state = { hands: [[{ name: 'Spark', cost: 1 }], [null]], isOver: false, seen: new Set([2]), ring: {} };
  state.ring = { name: 'ring', next: state };
  expect(plainBoard(state, 2, true).facts).toMatchObject({
    'Hands 0': 'Spark (cost 1)',
    'Hands 1': '1 unseen',
    'Is over': 'no',
    Seen: '2',
  });
});
