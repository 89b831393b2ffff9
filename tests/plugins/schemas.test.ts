import { expect, test } from 'vitest';
import * as z from 'zod';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';

function planWith(chance, given) {
  const parts = { rules: { chance: given }, schema: z.object({ chance }) };
  return makePlan({ game: holdInThread({ ...parts, start: () => ({}), step: () => ({ top: [0] }) }) });
}

test.each([
  [z.number().transform((percent) => percent / 100), 50, 'changes chance again, from 0.5 to 0.005'],
  [z.string().transform(Number), '50', 'refuses chance'],
])('a schema that would transform the rules twice is refused', async (chance, given, fault) => {
  await expect(planWith(chance, given)).rejects.toThrow(`must leave its own output as it is, but ${fault}`);
});

test('a schema may tidy a value', async () => {
  expect((await planWith(z.number().transform(Math.round), 49.6)).rules).toEqual({ chance: 50 });
});
