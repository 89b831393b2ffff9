import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SharedMeasures } from '../../sim/reports/shared-games.js';

function totalsOf(ones, others) {
  const shared = new SharedMeasures(['hits'], Uint8Array.of(1, 1));
  shared.add([new Uint8Array(ones.length), new Uint8Array(ones.length).fill(1)], () => [ones, others]);
  const { pairs, sums, products } = shared.byMeasure.get('hits');
  return { pairs, sums, products };
}

test('the pairs of two seats add up as they do by hand, in columns of any type', () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const types = fc.constantFrom(Uint8Array, Int16Array, Float64Array);
  const property = fc.property(fc.array(fc.tuple(byte, byte)), types, types, (games, One, Other) => {
    const [ones, others] = [One, Other].map((Type, seat) => Type.from(games, (game) => game[seat]));
    expect(totalsOf(ones, others)).toEqual({
      pairs: 2 * games.length,
      sums: games.reduce((sum, [one, other]) => sum + one + other, 0),
      products: games.reduce((sum, [one, other]) => sum + 2 * one * other, 0),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a long column of the largest bytes does not overflow', () => {
  const games = 100_003;
  const most = new Uint8Array(games + 1).fill(255).subarray(1);
  expect(totalsOf(most, most)).toEqual({ pairs: 2 * games, sums: 510 * games, products: 2 * 255 * 255 * games });
});
