import { expect, test } from 'vitest';
import { suggestedKeys } from '../../sim/studies/tune/suggestions.js';
import { inThread } from './support.js';

const suggested = async (request) =>
  (await suggestedKeys({ seed: 1, ...request }, inThread(), new AbortController().signal)).lines.map(
    (line) => line.split('=')[0],
  );

test("suggestions are the numbers that a mode's games depend on, and never those that would change its field", async () => {
  const [singles, cage] = [await suggested({}), await suggested({ mode: 'cage' })];
  expect(singles).toEqual(expect.arrayContaining(['timeLimit', 'bruteForce.hits']));
  expect(singles.filter((key) => /^(cage|royale|season|buildPoints)/.test(key))).toEqual([]);
  expect(cage).toContain('cage.hits');
});
