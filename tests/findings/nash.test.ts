import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from 'yalps';
import { dot, transposed } from '../../sim/stats/linear.js';
import { fromTheOtherSide, guaranteeOf, maxEntropyMix, optimalMix } from '../../sim/stats/nash.js';

const near = (shares) => shares.map((share) => expect.closeTo(share, 6));
const rows = (text) => text.split(',').map((row) => row.trim().split(/ +/).map(Number));

test.each([
  ['rock-paper-scissors', '0 -1 1, 1 0 -1, -1 1 0', [1 / 3, 1 / 3, 1 / 3]],
  ['the same with scissors twice', '0 -1 1 1, 1 0 -1 -1, -1 1 0 0, -1 1 0 0', [1 / 3, 1 / 3, 1 / 6, 1 / 6]],
  ['the same with a well, which puts rock out', '0 -1 1 -1, 1 0 -1 1, -1 1 0 -1, 1 -1 1 0', [0, 1 / 3, 1 / 3, 1 / 3]],
  ['a cycle with unequal stakes', '0 -1 2, 1 0 -3, -2 3 0', [3 / 6, 2 / 6, 1 / 6]],
  ['a game where nothing matters', '1 1, 1 1, 1 1', [1 / 3, 1 / 3, 1 / 3]],
  ['a ladder', '0 1 1, -1 0 1, -1 -1 0', [1, 0, 0]],
  ['odds and evens', '-2 3, 3 -4', [7 / 12, 5 / 12]],
  // Any mix with at least 3/4 on the first row is optimal.
  ['a game where the most even mix is at an edge', '0 1, 0 -3', [3 / 4, 1 / 4]],
])('the maximum-entropy mix of %s', (_, payoffs, expected) => {
  expect(maxEntropyMix(rows(payoffs))).toEqual(near(expected));
});

test('in games full of ties, it is optimal, and no optimal mix lies in a direction of more entropy', () => {
  const matrix = fc
    .tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 12 }))
    .chain(([height, width]) =>
      fc.array(fc.array(fc.constantFrom(0, 0.5, 1), { minLength: width, maxLength: width }), { minLength: height }),
    );
  const holds = (payoffs) => {
    const mix = maxEntropyMix(payoffs);
    const other = fromTheOtherSide(payoffs);
    const value = -guaranteeOf(other, optimalMix(other));
    expect(guaranteeOf(payoffs, mix)).toBeCloseTo(value, 6);

    const slopes = mix.map((share) => -Math.log(Math.max(share, 1e-30)));
    const { result } = solve({
      objective: 'slope',
      constraints: { total: { equal: 1 }, ...transposed(payoffs).map(() => ({ min: value - 1e-9 })) },
      variables: payoffs.map((row, at) => [at, { ...row, total: 1, slope: slopes[at] }]),
    });
    expect(result).toBeCloseTo(dot(slopes, mix), 4);
  };
  fc.assert(fc.property(matrix, holds), { seed: 1, numRuns: 300 });
});
