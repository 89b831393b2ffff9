// A designer's code is guarded in a sample of games, and plays the rest bare.
import { describe, expect, test } from 'vitest';
import { simulate } from '../../library/index.js';
import { range } from '../../sim/api/dice.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { FIRST_GAMES_GUARDED, isSampled, playerOf } from '../../workers/plan-player.js';
import { workspace } from '../support/cli.js';
import { example, failure } from './support.js';

const LATE = 5000;
const BARE_GAME = range(LATE + 100).findLast((game) => !isSampled(game));
const SAMPLED_GAME = range(2 * LATE).findLast(isSampled);

describe('the sample', () => {
  const later = range(1_000_000).filter((game) => game >= FIRST_GAMES_GUARDED && isSampled(game));

  test('is the first 1,000 games, and then one in 256', () => {
    expect(range(1000).every(isSampled)).toBe(true);
    expect(later.length / 999_000).toBeCloseTo(1 / 256, 5);
  });

  test.each([2, 12, 100, 210, 256])('falls on every lineup of a cycle of %i', (cycle) => {
    const counts = range(cycle).map((place) => later.filter((game) => game % cycle === place).length);
    expect(Math.min(...counts)).toBeGreaterThan((0.5 * later.length) / cycle);
  });

  test("keeps the docs' bound: an unseen fault is rarer than an even score's half-width, in a run of any size", () => {
    let guarded = 0;
    let worst = 0;
    for (let games = 1; games <= 4_000_000; games++) {
      guarded += +isSampled(games - 1);
      if (guarded < games) worst = Math.max(worst, (1 - 0.05 ** (1 / guarded)) / (0.98 / Math.sqrt(games)));
    }
    expect(worst).toBeGreaterThan(0.7);
    expect(worst).toBeLessThan(0.8);
  });
});

test.each([
  ['pig.ts', {}],
  ['pig.ts', { strategies: ['hold:15', 'random'], set: ['goal=40'] }],
  ['pig.ts', { strategies: ['mcts:2'], set: ['goal=5'] }],
  ['night-market.ts', { strategies: ['mingler', 'greedy'] }],
])('%s with %j has the same rows whatever is guarded', async (file, request) => {
  const plan = await makePlan({ game: example(file), seed: 1, ...request });
  const rowsWith = async (guarding) => (await playerOf(plan)).play(900, 700, guarding);
  const strictly = await rowsWith('all');
  expect(await rowsWith('sample')).toEqual(strictly);
  expect(await rowsWith('none')).toEqual(strictly);
});

/** A game of one d1000000, which is nearly a name for the game. `parts` is given a test for the game to spoil. */
function diceGame(parts = () => ({}), doomed = 0) {
  const { step = () => {}, choose = () => {}, ...others } = parts(({ face }) => face === doomed);
  return {
    rules: { prizes: [1, 2], best: { worth: 1 } },
    start: (players) => ({ players, face: 0, spoils: 0 }),
    step(state, table, rules) {
      state.face = table.roll(1e6);
      table.choose(0, ['a', 'b']);
      return step(state, rules) ?? { top: [0] };
    },
    measures: { face: ({ face }) => face },
    strategies: { only: (state, options, _me, context) => choose(state, options, context) ?? 'a' },
    ...others,
  };
}

const playerFor = async (game) => playerOf(await makePlan({ game: holdInThread(game), seed: 1 }));

/** Plays some late games, of which one is spoilt. */
async function spoiling(number, parts, guarding = 'sample') {
  const [face] = (await playerFor(diceGame())).play(number, 1, 'all').columns.face;
  return (await playerFor(diceGame(parts, face))).play(number - 50, 100, guarding);
}

const inStep = (mischief) => (isDoomed) => ({
  step: (state, rules) => (isDoomed(state) ? mischief(state, rules) : undefined),
});
const inChoice = (mischief) => (isDoomed) => ({
  choose: (state, ...rest) => (isDoomed(state) ? mischief(state, ...rest) : undefined),
});
const writing = inChoice((state) => void state.spoils++);

test.each([
  [
    'Error: oops',
    inStep(() => {
      throw new Error('oops');
    }),
  ],
  ['Math.random() is not reproducible', inStep(() => void Math.random())],
  ['Math.random() is not reproducible', inChoice(() => void Math.random())],
  ['step gave { top: [ 2 ] }, which is not an outcome', inStep(() => ({ top: [2] }))],
  ['step gave { top: [ 0 ], drawn: true }, which is not an outcome', inStep(() => ({ top: [0], drawn: true }))],
  ['seat 0 chose "c", which is not one of', inChoice(() => 'c')],
  ['TypeError: Cannot add property 2', inStep((_, rules) => void rules.prizes.push(3))],
  ["TypeError: Cannot assign to read only property 'worth'", inStep((_, rules) => void rules.best.worth++)],
  [
    "TypeError: Cannot assign to read only property 'name'",
    inStep(({ players }) => void Object.assign(players[0], { name: '' })),
  ],
  ['TypeError: Cannot delete property', inChoice((_, __, { rules }) => void rules.prizes.pop())],
  [
    "the measure odd gave 'x'",
    (isDoomed) => ({ seatMeasures: { odd: { flag: true, of: (state) => isDoomed(state) && 'x' } } }),
  ],
  [
    'comeback.behind gave 1',
    (isDoomed) => ({ comeback: { after: 'a slip', behind: (state) => isDoomed(state) && 1 } }),
  ],
])('in a bare game too, "%s" names the game and the file', async (message, parts) => {
  const { game, reason } = await spoiling(BARE_GAME, parts).catch((error) => error);
  expect([game, reason]).toEqual([BARE_GAME, expect.stringContaining(`/game: ${message}`)]);
});

test('a write to the state is caught in a sampled game or strictly, and nowhere else', async () => {
  await expect(spoiling(SAMPLED_GAME, writing)).rejects.toThrow(
    new RegExp(`game ${SAMPLED_GAME} .* wrote to the state`),
  );
  await expect(spoiling(BARE_GAME, writing, 'all')).rejects.toThrow('wrote to the state');
  expect((await spoiling(BARE_GAME, writing)).count).toBe(100);
});

test('a write that makes a bare game throw is named as the cause', async () => {
  const parts = (isDoomed) => ({
    ...writing(isDoomed),
    ...inStep(({ spoils }) => [{ top: [0] }][spoils].top && undefined)(isDoomed),
  });
  await expect(spoiling(BARE_GAME, parts)).rejects.toThrow('wrote to the state');
});

test('an error that does not happen again is still reported', async () => {
  let times = 0;
  const once = inStep(() => {
    if (times++ === 0) throw new Error('only once');
  });
  await expect(spoiling(BARE_GAME, once)).rejects.toThrow(
    new RegExp(`game ${BARE_GAME} failed: .*/game: Error: only once`),
  );
});

test('a write to the rules that fails quietly has no effect, as when they are frozen', async () => {
  const parts = (isDoomed) => ({
    step(state, { best }) {
      if (isDoomed(state)) Reflect.set(best, 'worth', 0);
      return { top: [best.worth] };
    },
  });
  expect(await spoiling(BARE_GAME, parts)).toEqual(await spoiling(BARE_GAME, parts, 'all'));
});

describe('through the program', () => {
  const space = workspace();
  const RUN = ['--seed', '1', '--games', `${LATE + 100}`, '--workers', '1'];
  let doomed = 0;

  async function gameFile(step, choose = '') {
    doomed ||= (await playerFor(diceGame())).play(BARE_GAME, 1, 'all').columns.face[0];
    space.write(
      'late.js',
      `export default { start: () => ({ face: 0, n: 0 }),
      step(s, table) { s.face ||= table.roll(1e6); table.choose(0, [1]); if (s.face === ${doomed}) { ${step} } return { top: [0] }; },
      strategies: { only(s) { if (s.face === ${doomed}) { ${choose} } return 1; } } };`,
    );
    return 'late.js';
  }

  function impatiently(work) {
    space.env.BALANCELAB_PLUGIN_SECONDS = '1';
    try {
      return work();
    } finally {
      delete space.env.BALANCELAB_PLUGIN_SECONDS;
    }
  }

  test('--strict catches what the sample misses, in a run and in the library', async () => {
    const file = await gameFile('', 's.n++;');
    expect(space.json('run', file, ...RUN).games).toBe(LATE + 100);
    const caught = `game ${BARE_GAME} failed: late.js: the strategy wrote to the state`;
    expect(failure(space, 'run', file, ...RUN, '--strict')).toContain(caught);
    const options = { game: diceGame(writing, doomed), games: LATE + 100, seed: 1 };
    await expect(simulate({ ...options, strict: true })).rejects.toThrow('wrote to the state');
  });

  test('a bare game that throws is named with its line', async () => {
    expect(failure(space, 'run', await gameFile('', 's.no.such;'), ...RUN)).toContain(
      `game ${BARE_GAME} failed: late.js:3: TypeError`,
    );
  });

  // Not in this process, where the test runner puts the real `process.exit` back between files.
  test('one that exits is named with its line', async () => {
    expect(failure(space, 'run', await gameFile('process.exit(0);'), ...RUN)).toContain(
      `game ${BARE_GAME} failed: late.js:2: it called process.exit()`,
    );
  });

  test('one that hangs is stopped and named', async () => {
    const file = await gameFile('for (;;) {}');
    expect(impatiently(() => failure(space, 'run', file, ...RUN))).toContain(
      `game ${BARE_GAME} failed: late.js: it seems to loop for ever: one call took over 1 s`,
    );
  });

  test('one that is only long is left to finish', async () => {
    const file = await gameFile('const end = Date.now() + 100; while (Date.now() < end); if (++s.n < 8) return;');
    expect(impatiently(() => space.json('run', file, ...RUN)).games).toBe(LATE + 100);
  });
});
