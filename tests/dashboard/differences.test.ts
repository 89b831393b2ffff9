import { expect, test } from 'vitest';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { holm, meanDifference, pairedScoreDifference, scoreDifference } from '../../sim/stats/differences.js';

const momentsOf = (values) => ({
  count: values.length,
  sum: values.reduce((sum, value) => sum + value, 0),
  squares: values.reduce((sum, value) => sum + value * value, 0),
});

test("Holm's adjustment steps down, keeps the order, and never passes 1", () => {
  // Sorted, they are multiplied by 4, 3, 2 and 1; the last may not fall below the one before.
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02].map((p) => expect.closeTo(p, 12)));
  expect(holm([0.9, 0.6])).toEqual([1, 1]);
});

test("Welch's test has the closed form of Student's t with two degrees of freedom", () => {
  const t = 4 / Math.SQRT2;
  const { change, p, high } = meanDifference(momentsOf([1, 3]), momentsOf([5, 7]));
  expect(change).toBe(4);
  expect(p).toBeCloseTo(1 - t / Math.sqrt(2 + t * t), 6);
  expect(high).toBeCloseTo(4 + Math.SQRT2 * Math.sqrt((2 * 0.95 ** 2) / (1 - 0.95 ** 2)), 5);
});

test('two games that went one way prove nothing', () => {
  expect(scoreDifference(momentsOf([0, 0]), momentsOf([1, 1])).p).toBeGreaterThan(0.05);
  expect(pairedScoreDifference(momentsOf([1, 1])).p).toBeGreaterThan(0.05);
});

test('95% intervals cover a known change about 95% of the time', () => {
  const dice = new SeededDice(1, 0, 0);
  const trials = 2000;
  const covered = { independent: 0, paired: 0 };
  const covers = ({ low, high }) => low <= 0.1 && 0.1 <= high;
  for (let trial = 0; trial < trials; trial++) {
    const [rolls, others] = [0, 1].map(() => Array.from({ length: 300 }, () => dice.roll(10)));
    const wins = (faces, need) => momentsOf(faces.map((face) => +(face <= need)));
    covered.independent += covers(scoreDifference(wins(rolls, 4), wins(others, 5)));
    covered.paired += covers(pairedScoreDifference(momentsOf(rolls.map((face) => (face <= 2) - (face === 10)))));
  }
  for (const count of Object.values(covered)) expect(Math.abs(count / trials - 0.95)).toBeLessThan(0.02);
});
