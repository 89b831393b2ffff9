import { expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { capacity, stagesFor, successiveHalving } from '../../sim/stats/successive-halving.js';

/** Each stage as [candidates, stages left], and who is left at the end. The candidates are 26 down to 0. */
async function halve(halving, lossOf = (candidate) => candidate) {
  const stages = [];
  const measure = async (candidates, left) => {
    stages.push([candidates.length, left]);
    return candidates.map(lossOf);
  };
  const finalists = await successiveHalving(range(27).toReversed(), { stages: 3, fewest: 1, ...halving, measure });
  return { stages: stages.join(' '), finalists };
}

test('each stage keeps the best third, but no fewer than asked', async () => {
  expect(await halve({})).toEqual({ stages: '27,3 9,2 3,1', finalists: [0, 1, 2] });
  expect(await halve({ fewest: 4 })).toEqual({ stages: '27,3 9,2 4,1', finalists: [0, 1, 2, 3] });
});

test('a candidate with no loss drops out, and ties keep their order', async () => {
  const evenOnly = (candidate) => (candidate % 2 === 0 ? 0 : undefined);
  expect(await halve({}, evenOnly)).toEqual({ stages: '27,3 5,2 2,1', finalists: [26, 24] });
});

test('stages that cannot be afforded are left out, but never the last', async () => {
  expect((await halve({ affordable: () => 2 })).stages).toBe('27,2 9,1');
  expect((await halve({ affordable: () => 0 })).stages).toBe('27,1');
});

test('as many candidates enter as the effort covers over all the stages', () => {
  expect([1, 3, 4, 20].map((count) => stagesFor(count, 1))).toEqual([1, 1, 2, 3]);
  // Six candidates take two stages of 30 each, and seven would take 70.
  expect(capacity(60, 1, 5)).toBe(6);
});
