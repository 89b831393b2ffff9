// A designer's likely slips, each of which must be put down to its real cause.
import { expect, test } from 'vitest';
import { illegalChoice } from '../../sim/base/errors.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { workspace } from '../support/cli.js';
import { COIN, failure, play } from './support.js';

const space = workspace();
const MCTS = ['--strategy', 'mcts:5', '--games', '20', '--seed', '1', '--workers', '1'];

/** Writes a race to 6, with some parts changed. */
function race(changes) {
  space.write(
    'race.js',
    `export default {
      start: () => ({ scores: [0, 0], turn: 0, prizes: new Map([['gold', 1]]) }),
      step(s, table) {
        s.scores[s.turn] += table.choose(s.turn, ['roll', 'walk']) === 'roll' ? table.roll(3) : 2;
        if (s.scores[s.turn] >= 6) return { top: [s.turn] };
        s.turn = 1 - s.turn;
      },
      copy: (s) => ({ ...s, scores: [...s.scores] }),
      key: (s) => (s.scores[0] * 10 + s.scores[1]) * 2 + s.turn,
      ...{ ${changes} },
    };`,
  );
  return 'race.js';
}

test('a copy may share only what playouts leave alone', () => {
  expect(space.json('run', race(''), ...MCTS).games).toBe(20);
  expect(failure(space, 'run', race('copy: (s) => ({ ...s })'), ...MCTS)).toContain(
    'race.js: playing on a "copy" changed the original',
  );
});

test('the solver blames a strategy that writes, and not the key', () => {
  const file = race('strategies: { bad(s) { s.scores[0] = 3; return "roll"; } }');
  expect(space.refusal('solve', file)).toContain('bad failed: race.js: the strategy wrote to the state');
});

test('the solver notes a step limit that it ignores', () => {
  expect(space.text('solve', race('stepLimit: 4'))).toContain("ignore the game's stepLimit of 4");
  expect(space.text('solve', race(''))).not.toContain('stepLimit');
});

test.each([
  ['key: (s) => s.turn', '"prizes":{"Map":[["gold",1]]}'],
  ['key: undefined', 'no "key"'],
  ['key: undefined, seats: 3', 'it has 3 seats'],
  ['key: undefined, step(s, table) { table.chooseTogether([[1], [1]]); }', 'it has hidden picks'],
])('the solver refuses %s', (changes, message) => expect(space.refusal('solve', race(changes))).toContain(message));

const offering = (actions) => ({
  ...COIN,
  actions,
  step: (_state, table) => ({ top: [table.choose(0, ['hold', 'take1', 'bury', 'buy']) === 'hold' ? 0 : 1] }),
});

test.each(['hol', 'hodl', 'Hold'])('the action %s is a misspelling', async (action) => {
  await expect(play(offering([action]))).rejects.toThrow(`actions lists "${action}", but the option is "hold"`);
});

test('options may be left uncounted on purpose', async () => {
  await expect(play(offering(['roll', 'take2', 'buy']))).resolves.toBeDefined();
});

test('a copy of an option and a promise are explained', () => {
  expect(illegalChoice(0, { n: 1 }, [{ n: 1 }]).message).toContain('return the option itself, not a copy');
  expect(illegalChoice(0, { n: 2 }, [{ n: 1 }]).message).not.toContain('copy');
  expect(illegalChoice(0, Promise.resolve(1), [1]).message).toContain('cannot be async');
});

test('a function that makes a game must be called', () => {
  space.write('maker.js', 'export default () => ({ start() {}, step() {} });');
  expect(space.refusal('run', 'maker.js')).toMatch(/it is a function.*call it/);
});

test('a range of seats defaults to its least', async () => {
  expect((await makePlan({ game: holdInThread({ ...COIN, seats: { min: 3, max: 5 } }) })).seats).toBe(3);
});
