import { expect, test } from 'vitest';
import { range } from '../../sim/api/index.js';
import { trials } from '../../sim/engine/seeded-table.js';
import { play } from '../plugins/support.js';

/** Seat 0 names a face, and wins if a d4 shows that or less. */
const GUESS = {
  start: () => ({ face: 0 }),
  step(state, table) {
    const named = table.choose(0, [1, 3]);
    state.face = table.roll(4);
    return { top: [state.face <= named ? 0 : 1] };
  },
};
const naming = (face) => ({ choose: () => face });

function facesOf(trial, between = () => {}) {
  return range(50).map(() => {
    const state = GUESS.start();
    between();
    trial.play(state);
    return state.face;
  });
}

test('trials give the odds of a game, as its players play it', () => {
  const trial = trials(GUESS, [naming(3)], 1);
  const wins = range(10_000).filter(() => trial.play(GUESS.start()).top[0] === 0).length;
  // Four standard errors.
  expect(Math.abs(wins / 10_000 - 3 / 4)).toBeLessThan(0.018);
});

test('their dice follow the seed, whatever is rolled to set them up', () => {
  const [one, same, other] = [1, 1, 2].map((seed) => trials(GUESS, [naming(1)], seed));
  const faces = facesOf(one);
  expect(facesOf(same, () => same.dice.roll(6))).toEqual(faces);
  expect(facesOf(other)).not.toEqual(faces);
});

test('a trial that never ends has no outcome', () => {
  const state = { steps: 0 };
  expect(trials({ step: (counter) => void counter.steps++ }, [], 1).play(state)).toBeUndefined();
  expect(state.steps).toBe(10_000);
});

test("a designer's strategy can try its own game out, and the run's dice are undisturbed", async () => {
  const learner = {
    choose(_state, options, _me, { game, field, trials: tryOut }) {
      const wins = (face) => {
        const trial = tryOut(game, [naming(face)], 7);
        return range(30).filter(() => trial.play(game.start(field.sides)).top[0] === 0).length;
      };
      return wins(options[0]) >= wins(options[1]) ? options[0] : options[1];
    },
  };
  const playedBy = (only) => play({ ...GUESS, measures: { face: ({ face }) => face }, strategies: { only } });
  expect(await playedBy(learner)).toEqual(await playedBy(naming(3)));
});

test.each([
  [[naming(1)], undefined, 'trials need a whole number as their seed, not undefined'],
  [[naming(1)], 0.5, 'trials need a whole number as their seed, not 0.5'],
  [naming(1), 1, 'trials need a list of { choose }'],
  [[() => 1], 1, 'trials need a list of { choose }'],
  [range(57).map(naming), 1, 'one for each of up to 56 seats'],
  [[{ ...naming(1), looksAhead: true }], 1, 'no strategy can look ahead in trials'],
])('bad arguments are refused: %#', (players, seed, message) => {
  expect(() => trials(GUESS, players, seed)).toThrow(message);
});
