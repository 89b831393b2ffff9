import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundsOf, changeBounds, zForRisk } from '../../sim/stats/bounds.js';
import { driftQuestion, gamesToSettle, looksUpTo, SequentialTest, testRange } from '../../sim/stats/sequential-test.js';

const Z = 5;

describe('bounds', () => {
  test('with no hits, the top is the rate that makes none as unlikely as half the risk', () => {
    const z = zForRisk(0.01);
    expect(boundsOf({ count: 200, mean: 0 }, z)).toEqual({ low: 0, high: expect.closeTo(1 - 0.005 ** (1 / 200), 7) });
    expect(boundsOf({ count: 200, mean: 1 }, z)).toEqual({ low: expect.closeTo(0.005 ** (1 / 200), 7), high: 1 });
  });

  test('a rate is missed no more often than the risk, by the exact binomial', () => {
    const rates = fc.oneof(
      fc.double({ min: 1e-5, max: 0.01, noNaN: true }),
      fc.double({ min: 0.01, max: 0.6, noNaN: true }),
    );
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 400 }), rates, (count, rate) => {
        let chance = (1 - rate) ** count;
        let missed = 0;
        for (let hits = 0; hits <= count; hits++) {
          const { low, high } = boundsOf({ count, mean: hits / count }, zForRisk(0.001));
          if (rate < low || rate > high) missed += chance;
          chance *= ((count - hits) / (hits + 1)) * (rate / (1 - rate));
        }
        expect(missed).toBeLessThanOrEqual(0.001);
      }),
    );
  });

  test("a change matches Newcombe's worked example, 56/70 against 48/80", () => {
    const change = changeBounds({ mean: 0.6, low: 0.4905, high: 0.7004 }, { mean: 0.8, low: 0.6918, high: 0.877 });
    expect(change).toEqual({ low: expect.closeTo(0.0524, 3), high: expect.closeTo(0.3339, 3) });
  });
});

describe('answers', () => {
  const never = { min: -Infinity, max: 0, margin: 0.001 };

  test('"never" waits for its margin, and fails at the first case', () => {
    expect(testRange(never, { count: 1000, mean: 0 }, Z).verdict).toBe('inconclusive');
    expect(testRange(never, { count: 20_000, mean: 0 }, Z).verdict).toBe('pass');
    expect(testRange(never, { count: 1e7, mean: 1e-7 }, Z).verdict).toBe('fail');
  });

  test('a few equal values do not settle a mean', () => {
    const question = { min: 10, max: 20, margin: 0.1 };
    expect(testRange(question, { count: 2, mean: 90, deviation: 0 }, Z).verdict).toBe('inconclusive');
    expect(testRange(question, { count: 1000, mean: 20, deviation: 0 }, Z).verdict).toBe('pass');
  });

  test('a rare prize not yet seen is not a fall from the baseline', () => {
    const question = driftQuestion({ count: 1e8, mean: 1, deviation: 100 }, 0.5);
    expect(testRange(question, { count: 500, mean: 0, deviation: 0 }, Z).verdict).toBe('inconclusive');
  });

  const needed = (question, sample) => gamesToSettle(question, testRange(question, sample, Z), sample.count, Z);

  test('the games that would settle a target are twice what the normal formula gives', () => {
    const formula = (Z * 0.5) ** 2 / 0.002 ** 2;
    const games = needed({ min: 0.5, max: 1, margin: 0.01 }, { count: 300_000, mean: 0.502 });
    expect(games / formula).toBeGreaterThan(1.95);
    expect(games / formula).toBeLessThan(2.25);
  });

  test('no number settles a figure on its limit, or drift from a noisy baseline', () => {
    expect(needed({ min: 0.5, max: 1, margin: 0.01 }, { count: 300_000, mean: 0.5 })).toBeNull();
    expect(needed(driftQuestion({ count: 1000, mean: 0.5 }, 0.01), { count: 5000, mean: 0.5 })).toBeNull();
  });

  test('a settled answer stays when a later look is open', () => {
    const inquiry = new SequentialTest([{ min: 0.5, max: 1, margin: 0.01 }], Z);
    inquiry.look([{ count: 10_000, mean: 0.53 }]);
    inquiry.look([{ count: 12_500, mean: 0.52 }]);
    expect(inquiry.answers).toMatchObject([{ verdict: 'pass', sample: { count: 10_000 } }]);
  });
});

test('looks rise in whole cycles to the limit', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.integer({ min: 1, max: 5000 }), (limit, cycle) => {
      const looks = looksUpTo(limit, cycle);
      expect(looks.every((games, place) => games % cycle === 0 && games > (looks[place - 1] ?? 0))).toBe(true);
      expect(looks.at(-1)).toBe(Math.max(cycle, limit - (limit % cycle)));
    }),
  );
});
