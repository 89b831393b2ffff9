import { expect } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { Session } from '../../sim/studies/session.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';

/** Plays in this thread, so that a game may be an object. `batch` is the most games in one. */
export function poolOfOne(batch = Infinity, played = []) {
  return {
    async *play(plan, { from, to }) {
      played.push({ seed: plan.seed, from, to, rules: plan.rules });
      const compiled = await compilePlan(plan);
      for (let first = from; first < to; first += batch) yield playBatch(compiled, first, Math.min(batch, to - first));
    },
  };
}

export async function perform(kind, request, options, pool = poolOfOne()) {
  return (await kind.prepare({ seed: 1, ...request }, options)).perform(new Session(pool));
}

/** The message with which some input is refused before any game. */
export async function refusal(kind, request, options) {
  const error = await kind.prepare({ seed: 1, ...request }, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

/** A standard normal draw, by Box and Muller. */
export const normal = (dice) =>
  Math.sqrt(-2 * Math.log(dice.roll(1e9) / 1e9)) * Math.cos((2 * Math.PI * dice.roll(1e9)) / 1e9);

export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
