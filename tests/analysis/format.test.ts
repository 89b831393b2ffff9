import { expect, test } from 'vitest';
import { meanWithRange, percent } from '../../sim/reports/format.js';

test.each([
  [24.312, 0.021, '24.31 ± 0.02'],
  [2.5e-7, 3e-8, '0.00000025 ± 0.00000003'],
  [9, 0, '9'],
  [0, 0, '0'],
])('a mean of %d ± %d has the decimals that its interval warrants', (mean, half, text) => {
  expect(meanWithRange({ mean, low: mean - half, high: mean + half })).toBe(text);
});

test('a possible thing is never rounded to 0% or 100%', () => {
  expect([0, 1e-6, 0.5, 1 - 1e-6, 1].map((share) => percent(share))).toEqual([
    '0.0%',
    '<0.1%',
    '50.0%',
    '>99.9%',
    '100.0%',
  ]);
});
