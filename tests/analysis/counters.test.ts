import { expect, test } from 'vitest';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { Sums } from '../../sim/reports/counters.js';

const dice = new SeededDice(1, 0, 0);
const drawn = (count, sides) => Uint8Array.from({ length: count }, () => dice.roll(sides) - 1);

test.each([1, 15, 256])('bytes are summed exactly by %d keys, however the rows are aligned', (keyCount) => {
  const [keys, values] = [drawn(70_003, keyCount).subarray(1), drawn(70_005, 256).subarray(3)];
  const sums = new Sums(keyCount);
  sums.addColumn(keys, values);
  for (const key of [0, keyCount >> 1, keyCount - 1]) {
    const own = [...values].filter((_, row) => keys[row] === key);
    const [sum, squares] = [1, 2].map((power) => own.reduce((total, value) => total + value ** power, 0));
    expect(sums.total([key], own.length)).toEqual({ count: own.length, sum, squares });
  }
});

test('after a fraction, long and short batches still give the same sums to the last bit', () => {
  const values = drawn(5000, 256);
  const totalIn = (size) => {
    const sums = new Sums(1);
    sums.addColumn(new Uint8Array(1), Float64Array.of(1 / 3));
    for (let row = 0; row < values.length; row += size)
      sums.addColumn(new Uint8Array(size), values.subarray(row, row + size));
    return sums.total([0], 5001);
  };
  expect(totalIn(5000)).toEqual(totalIn(10));
});
