import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { Histogram } from '../../sim/stats/histogram.js';
import { clearlyAbove, meanOf, rateOf, scoreInterval } from '../../sim/stats/intervals.js';

const momentsOf = (values) => ({
  count: values.length,
  sum: values.reduce((sum, value) => sum + value, 0),
  squares: values.reduce((sum, value) => sum + value * value, 0),
});

/** The share of 2,000 seeded trials that pass. Its standard error at 95% is half a point. */
const shareOfTrials = (trial) => range(2000).filter((seed) => trial(new SeededDice(seed, 0, 0))).length / 2000;

describe('intervals', () => {
  // Newcombe, Statistics in Medicine 17 (1998).
  test.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [20, 20, 0.8389, 1],
  ])("Wilson's for %i of %i", (count, of, low, high) => {
    expect(rateOf(count, of)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
  });

  test("Student's for a small sample", () => {
    // Mean 3, standard error √0.5, and t is 2.7764 at four degrees of freedom.
    expect(meanOf(momentsOf([1, 2, 3, 4, 5]))).toEqual({
      mean: 3,
      low: expect.closeTo(1.0368, 3),
      high: expect.closeTo(4.9632, 3),
    });
  });

  test('too little data gives no figure, rather than a false one', () => {
    expect(rateOf(0, 0)).toMatchObject({ rate: null, low: 0, high: 1 });
    expect(meanOf(momentsOf([7]))).toEqual({ mean: 7, low: null, high: null });
  });

  test.each([
    ['no draws', [1, 1, 0, 0, 0, 0]],
    ['mostly draws', [1, 0.5, 0.5, 0.5, 0.5, 0]],
    ['three-way draws', [1, 1 / 3, 1 / 3, 0, 0, 0]],
  ])('a score with %s is covered about 95%% of the time', (_, byFace) => {
    const truth = momentsOf(byFace).sum / 6;
    const coverage = shareOfTrials((dice) => {
      const { low, high } = scoreInterval(momentsOf(range(300).map(() => byFace[dice.roll(6) - 1])));
      return low <= truth && truth <= high;
    });
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.018);
  });

  test('a mean is covered about 95% of the time', () => {
    const coverage = shareOfTrials((dice) => {
      const { low, high } = meanOf(momentsOf(range(12).map(() => dice.sum(2, 6))));
      return low <= 7 && 7 <= high;
    });
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.018);
  });

  test('the best of 15 equal entrants is seldom called clearly better than the worst', () => {
    const falseAlarms = shareOfTrials((dice) => {
      const field = range(15).map(() => momentsOf(range(100).map(() => dice.roll(6) % 2)));
      field.sort((a, b) => b.sum - a.sum);
      return clearlyAbove(field[0], field[14], 15);
    });
    expect(falseAlarms).toBeLessThan(0.05);
    expect(clearlyAbove({ count: 1000, sum: 600, squares: 600 }, { count: 1000, sum: 450, squares: 450 }, 15)).toBe(
      true,
    );
  });
});

test('a histogram counts any number, and gives quantiles', () => {
  const histogram = new Histogram();
  for (const value of [3, 5000, -2, 3, 0.12345, 1023, 1024]) histogram.add(value);
  expect(histogram.bins().map(({ value, count }) => `${value}×${count}`)).toEqual([
    '-2×1',
    '0.123×1',
    '3×2',
    '1023×1',
    '1024×1',
    '5000×1',
  ]);
  expect([0, 0.5, 1].map((share) => histogram.quantile(share))).toEqual([-2, 3, 5000]);
});
