import { describe, expect, test } from 'vitest';
import { syntheticGames } from './synthetic.js';

// docs/check.md quotes the counts that these tests pin.
const TRIALS = 1000;

const builds = Array.from({ length: 15 }, (_, place) => ({
  rate: 0.36 + 0.02 * place,
  share: 2 / 15,
  tolerance: 0.01,
}));

/** Each target is met with just its margin to spare. */
const suite = [
  ...builds.map((build) => ({ ...build, target: { min: 0.35, max: 0.65, margin: 0.01 } })),
  { rate: 0, tolerance: 0.01, target: { min: -Infinity, max: 0, margin: 0.001 } },
  { rate: 1, tolerance: 0.01, target: { min: 1, max: Infinity, margin: 0.001 } },
  { rate: 0.0005, tolerance: 0.001 },
  { rate: 0.001, prize: 100, tolerance: 0.05 },
];

function outcomes(seed, before, after, risk = 0.01) {
  const { trial } = syntheticGames(seed);
  const counts = { pass: 0, inconclusive: 0, fail: 0 };
  for (let each = 0; each < TRIALS; each++) counts[worst(trial(before, after, risk))]++;
  return counts;
}

const worst = (verdicts) => ['fail', 'inconclusive', 'pass'].find((verdict) => verdicts.includes(verdict));

/** One build at 50%, where a shift is hardest to see, with its share of the suite's risk. */
function shifted(seed, points) {
  const even = { ...builds[0], rate: 0.5 };
  const assertions = suite.length + suite.filter(({ target }) => target).length;
  return outcomes(seed, [even], [{ ...even, rate: 0.5 + points / 100 }], 0.01 / assertions);
}

test('the synthetic outcomes have a binomial mean and variance', () => {
  const { binomial } = syntheticGames(1);
  const scaled = Array.from({ length: 4000 }, () => (binomial(1e6, 0.3) - 3e5) / Math.sqrt(2.1e5));
  expect(Math.abs(scaled.reduce((sum, each) => sum + each) / 4000)).toBeLessThan(0.06);
  expect(Math.abs(scaled.reduce((sum, each) => sum + each * each, 0) / 4000 - 1)).toBeLessThan(0.09);
});

describe(`over ${TRIALS} trials, each with a baseline of its own`, () => {
  test('an unchanged game raises a false alarm under 1% of the time', () => {
    const counts = outcomes(2, suite, suite);
    expect(counts.fail + counts.inconclusive).toBeLessThan(0.01 * TRIALS);
    expect(counts).toMatchInlineSnapshot(`
      {
        "fail": 0,
        "inconclusive": 0,
        "pass": 1000,
      }
    `);
  });

  test('a shift of twice the tolerance fails at least 95% of the time', () => {
    const counts = shifted(3, 2);
    expect(counts.fail).toBeGreaterThanOrEqual(0.95 * TRIALS);
    expect(counts).toMatchInlineSnapshot(`
      {
        "fail": 1000,
        "inconclusive": 0,
        "pass": 0,
      }
    `);
  });

  test('a shift of just the tolerance is seldom called either way', () => {
    const counts = shifted(4, 1);
    expect(counts.pass + counts.fail).toBeLessThan(0.01 * TRIALS);
    expect(counts).toMatchInlineSnapshot(`
      {
        "fail": 0,
        "inconclusive": 1000,
        "pass": 0,
      }
    `);
  });

  test('a shift of half the tolerance never fails', () => {
    expect(shifted(7, 0.5)).toMatchInlineSnapshot(`
      {
        "fail": 0,
        "inconclusive": 7,
        "pass": 993,
      }
    `);
  });

  test('a shift of one and a half times the tolerance never passes', () => {
    expect(shifted(8, 1.5)).toMatchInlineSnapshot(`
      {
        "fail": 997,
        "inconclusive": 3,
        "pass": 0,
      }
    `);
  });

  test.each([
    [0, 0.02],
    [1, 0.98],
    [0.02, 0],
  ])('a rate that moves from %d to %d fails', (from, to) => {
    const counts = outcomes(5, [{ rate: from, tolerance: 0.01 }], [{ rate: to }]);
    expect(counts.fail).toBe(TRIALS);
  });

  test('a rare rate exactly on its limit is seldom failed', () => {
    const rare = [{ rate: 0.0001, target: { min: -Infinity, max: 0.0001, margin: 0.0001 } }];
    expect(outcomes(6, rare, rare).fail).toBeLessThan(0.01 * TRIALS);
  });
});
