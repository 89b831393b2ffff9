import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { makePlan } from '../../sim/plan/make-plan.js';
import { GAME_NAMES } from '../../sim/plan/registry.js';
import { withOrigins } from '../../sim/plan/rules.js';
import { outcomeSeries } from '../../sim/reports/changes/series.js';
import { SeriesTotals } from '../../sim/reports/changes/totals.js';
import { judge } from '../../sim/studies/robust/claims.js';
import { ReadingPlanner, singleReadings } from '../../sim/studies/robust/readings.js';
import { ROBUST } from '../../sim/studies/robust/robust.js';
import { Session } from '../../sim/studies/session.js';
import { highRoll, inThread, printed, refusal, shareOf, study } from './support.js';

const keysOf = (readings) => new Set(readings.flatMap(({ changes }) => changes.map(({ key }) => key)));
const namesOf = (readings) => readings.map(({ name }) => name);

test.each(GAME_NAMES)(
  "the readings of %s flip each of our rulings, and never touch the author's values",
  async (game) => {
    const plan = await makePlan({ game });
    const values = withOrigins(plan.rules, plan.description.stated, []);
    const moved = keysOf(singleReadings(plan));
    const stated = values.filter(({ origin }) => origin === 'stated');
    const rulings = values.filter(
      ({ key, value, origin }) => origin === 'ours' && typeof value === 'boolean' && !/\d/.test(key),
    );
    expect([stated.length > 0, rulings.length > 0]).toEqual([true, true]);
    expect(stated.filter(({ key }) => moved.has(key))).toEqual([]);
    expect(rulings.filter(({ key }) => !moved.has(key))).toEqual([]);
  },
);

test("a column moves as one, around the author's cells and the user's, and mixes keep to the same", async () => {
  const request = { seed: 1, set: ['pin.1.need=4'] };
  const plan = await makePlan(request);
  const singles = singleReadings(plan);
  const { changes, part } = singles.find(({ name }) => name === 'pin.*.need up');
  expect([part, changes.map(({ key, to }) => `${key.slice(4, 5)}:${to}`)]).toEqual([
    'the pin table',
    ['2:7', '3:8', '4:10', '5:11', '6:12', '7:13', '8:14'],
  ]);
  const mixes = await new ReadingPlanner(request, plan).mixes(singles, 3);
  expect(mixes).toHaveLength(3);
  for (const mix of mixes) {
    expect(mix.plan.rules).toMatchObject({ timeLimit: 40, bruteForce: { target: 6, hits: 1 }, cage: { hits: 60 } });
    expect(mix.plan.rules.pin.slice(0, 2).map(({ need }) => need)).toEqual([4, 4]);
    expect(mix.plan.ruleChanges).toHaveLength(mix.changes.length + 1);
  }
});

describe('on a game where Might pays 2 and Luck nothing', () => {
  const rules = { points: 2, perMight: 2, perLuck: 0, headStart: 0, swap: false, unused: 5 };

  test('it names what overturns a finding, and counts only readings that matter', async () => {
    const result = await study(ROBUST, { game: highRoll({ rules, stated: ['headStart'] }), games: 1600 }, { mixes: 0 });
    expect(namesOf(result.readings)).toEqual(['perMight=1', 'perMight=3', 'perLuck=1', 'swap=true']);
    expect(namesOf(result.idle)).toEqual(['unused=4', 'unused=6']);
    expect(result.skipped).toMatchObject(
      [1, 3].map((points) => ({ name: `points=${points}`, reason: 'it would change who plays' })),
    );
    expect(result.findings.map(({ sentence }) => sentence)).toEqual([
      'Might2 Luck0 is best in 3 of 4 readings and overturned in 1; swap decides it.',
      'Might0 Luck2 is worst in 3 of 4 readings and overturned in 1; swap decides it.',
      'Might2 Luck0 is ahead of Might0 Luck2 in 3 of 4 readings and overturned in 1; swap decides it.',
    ]);
    expect(result.verdict).toContain('0 of 3 findings hold in every reading, and 3 are overturned in some.');
    expect(printed(ROBUST, result)).toMatch(
      /perMight +●● +●● +●●\n.*\n +swap +✕ +✕ +✕\n.*all that were played for unused/s,
    );
    // A clear reading needs few of its games.
    expect(result.readings[1].games).toBeLessThan(1600 / 2);
  });

  test('a tie is within noise, neither held nor overturned', async () => {
    const game = highRoll({ rules: { ...rules, perLuck: 1 }, stated: ['points', 'perLuck', 'headStart', 'swap'] });
    const results = await Promise.all([1, 2, 3, 4, 5].map((seed) => study(ROBUST, { game, games: 400, seed })));
    const expected = 'Might2 Luck0 is best in 1 of 2 readings and within noise in 1; none overturns it.';
    // One seed in twenty may mislead.
    expect(results.filter(({ findings }) => findings[0].sentence === expected).length).toBeGreaterThanOrEqual(4);
    expect(results.filter(({ verdict }) => verdict.endsWith('none is overturned.')).length).toBeGreaterThanOrEqual(4);
  });

  test('readings that the schema refuses, or that break the game, are left out with the reason', async () => {
    const schema = z.object({ sides: z.int().max(1), bonus: z.int() });
    const step = (_, table, { sides, bonus }) => ({ top: [table.roll(sides) + table.roll(6) + bonus > 4 ? 0 : 1] });
    const game = highRoll({
      rules: { sides: 1, bonus: 2 },
      schema,
      stated: [],
      step,
      builds: undefined,
      seatMeasures: {},
    });
    const { skipped, findings } = await study(ROBUST, { game, games: 900 });
    expect(skipped).toMatchObject([
      { name: 'sides=2', reason: expect.stringContaining('at most 1') },
      { name: 'sides=0', reason: expect.stringContaining('a die cannot have 0 sides') },
    ]);
    expect(findings.map(({ sentence }) => sentence)).toEqual(['Seat 0 is ahead of seat 2 in all 2 readings.']);
  });

  test('a game that marks nothing as ours is told how to', async () => {
    await expect(refusal(ROBUST, { game: highRoll() })).rejects.toThrow(/marked as ours.*"stated"/);
  });
});

test('between equals, a claim is wrongly held or overturned at most one time in twenty', async () => {
  const plan = await makePlan({ game: highRoll(), set: ['perLuck=1'], games: 90 });
  const [one, other] = [0, 1].map((place) => ({ name: 'score', place, label: '' }));
  const session = new Session(inThread());
  const outcomes = [];
  for (let seed = 0; seed < 200; seed++) {
    const totals = await session.extend(new SeriesTotals({ ...plan, seed }, outcomeSeries(plan)));
    outcomes.push(judge({ subjects: [one], rivals: [other], above: true, overlap: 1 }, totals, 1));
  }
  const wrong = shareOf(outcomes.map((outcome) => outcome !== 'open'));
  expect([wrong > 0, wrong <= 0.05]).toEqual([true, true]);
});
