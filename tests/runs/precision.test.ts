import { describe, expect, test } from 'vitest';
import { simulate } from '../../library/simulate.js';
import { parsePrecision } from '../../sim/base/numbers.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { looksOf, withPrecision } from '../../sim/plan/precision.js';
import { scheduleOf } from '../../sim/plan/schedule.js';
import { untilPrecise } from '../../sim/reports/stopping.js';
import { Tally } from '../../sim/reports/tally.js';
import { rateOf } from '../../sim/stats/intervals.js';
import { looksAt } from '../../sim/stats/sequential-test.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';

const halfWidth = ({ low, high }) => (high - low) / 2;

test.each([
  ['0.5%', 0.005],
  ['±.5 %', 0.005],
  ['0.005', 0.005],
  ['5e-3', 0.005],
  ['20%', 0.2],
])('a precision of %s is %d', (text, share) => expect(parsePrecision('--precision', text)).toBe(share));

test.each([
  ['0.5', 'write 0.5%'],
  ['2', 'write 2%'],
  ['0%', 'above 0%'],
  ['50%', 'below 50%'],
  ['-1%', 'not "-1%"'],
  ['0,5%', 'like 0.5%'],
])('a precision of %s is refused', (text, advice) => expect(() => parsePrecision('--precision', text)).toThrow(advice));

/** The exact chance that a coin's interval, at the look where it is first tight enough, holds its true rate. */
function coverage(rate, precision) {
  let going = new Map([[0, 1]]);
  let [tossed, covered] = [0, 0];
  for (const look of looksAt(precision)) {
    const next = new Map();
    const tosses = look - tossed;
    for (let heads = 0, log = tosses * Math.log(1 - rate); heads <= tosses; heads++) {
      if (log > -16) {
        for (const [before, chance] of going) {
          next.set(before + heads, (next.get(before + heads) ?? 0) + chance * Math.exp(log));
        }
      }
      log += Math.log(((tosses - heads) * rate) / ((heads + 1) * (1 - rate)));
    }
    going = new Map();
    for (const [heads, chance] of next) {
      const interval = rateOf(heads, look);
      if (halfWidth(interval) <= precision) covered += chance * +(interval.low <= rate && rate <= interval.high);
      else if (chance > 1e-9) going.set(heads, chance);
    }
    tossed = look;
  }
  expect(going.size).toBe(0);
  return covered;
}

test.each([0.005, 0.01, 0.02, 0.05])('stopping at ±%d keeps its confidence, by exact binomial odds', (precision) => {
  const chances = [0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2, 0.3, 0.5].map((rate) =>
    coverage(rate, precision),
  );
  expect(Math.min(...chances)).toBeGreaterThan(0.93);
  expect(chances.reduce((a, b) => a + b) / chances.length).toBeCloseTo(0.95, 2);
});

test.each([
  {},
  { mode: 'royale' },
  { against: ['Bludgeon', 'Crazy Joe'] },
  { mode: 'royale', seats: 3, against: ['Bludgeon', 'Crazy Joe'] },
])('the last look of %j gives each entrant the 385 games that ±5 points can need, in whole cycles', async (request) => {
  const plan = withPrecision(await makePlan({ seed: 1, ...request }), 0.05);
  const schedule = scheduleOf(plan);
  const fewestIn = (games) => {
    const counts = plan.entrants.map(() => 0);
    for (let game = 0; game < games; game++) for (const place of schedule.lineup(game)) counts[place]++;
    return Math.min(...counts.filter((_, place) => !plan.entrants[place].against));
  };
  expect(plan.games % schedule.cycle).toBe(0);
  expect(fewestIn(plan.games)).toBeGreaterThanOrEqual(385);
  expect(fewestIn(plan.games - schedule.cycle)).toBeLessThan(385);
});

test('play stops at the first look that is tight enough, whatever the batches', async () => {
  const entrants = ['speed=4,strength=0,stamina=0', 'speed=0,strength=0,stamina=4'];
  const plan = withPrecision(await makePlan({ seed: 1, entrants, strategies: ['steady'] }), 0.01);
  const ready = await compilePlan(plan);
  const { result_0, entrant_0, top } = playBatch(ready, 0, plan.games).columns;
  const scores = Array.from(top, (sides, game) => (sides === 2 ? 0.5 : +(result_0[game] === 1 - entrant_0[game])));
  const tightAt = (games) => {
    const mean = scores.slice(0, games).reduce((a, b) => a + b) / games;
    const variance = scores.slice(0, games).reduce((sum, score) => sum + (score - mean) ** 2, 0) / games;
    return 1.96 * Math.sqrt(variance / games) <= 0.01;
  };
  const expected = looksOf(plan, 0.01).find(tightAt);
  expect(expected).toBeLessThan(plan.games);
  for (const size of [7, 301, 5000]) {
    const tally = new Tally(plan);
    async function* batches() {
      for (let first = 0; first < plan.games; first += size) yield playBatch(ready, first, size);
    }
    for await (const batch of untilPrecise(batches(), tally)) tally.add(batch);
    expect(tally.games).toBe(expected);
  }
});

describe('in the library', () => {
  const game = { seats: 1, start: () => ({}), step: (_state, table) => ({ top: table.roll(6) === 6 ? [0] : [] }) };

  test('a six comes up to ±1% in about 1.96² × 5/36 ÷ 0.01² = 5,335 rolls', async () => {
    const { games, entrants } = await simulate({ game, precision: '1%', seed: 1 });
    expect(Math.abs(games - 5335)).toBeLessThan(500);
    expect(halfWidth(entrants[0])).toBeLessThanOrEqual(0.01);
  });

  test('it cannot go with games, or be out of reach', async () => {
    await expect(simulate({ game, precision: 0.01, games: 5 })).rejects.toThrow('not both');
    await expect(simulate({ game, precision: '0.00001%' })).rejects.toThrow('more than 1,000,000,000,000 games');
  });
});
