import { afterAll, describe, expect, test } from 'vitest';
import { makePlan } from '../../sim/plan/make-plan.js';
import { changesOf } from '../../sim/reports/changes/changes.js';
import { PairedTotals } from '../../sim/reports/changes/totals.js';
import { planToSolve, solvePlan } from '../../sim/runs/solve.js';
import { COMPARE } from '../../sim/studies/compare/compare.js';
import { measureGap } from '../../sim/studies/gap.js';
import { Session } from '../../sim/studies/session.js';
import { Pool } from '../../workers/pool.js';
import { covers, highRoll, highRollOdds, inThread, refusal, shareOf, study } from './support.js';

const pool = new Pool({ workers: 1 });
afterAll(() => pool.close());

const STEADY = { strategies: ['steady'], games: 1050 };
const everyChange = ({ entrants, seats, shares, measures }) => [
  ...entrants.flatMap((entrant) => [entrant, ...entrant.measures]),
  ...seats,
  ...shares,
  ...measures,
];

/** What `sim compare` does with two plans, on each of many seeds. */
async function overSeeds(seeds, before, after) {
  const session = new Session(inThread());
  const results = [];
  for (let seed = 0; seed < seeds; seed++) {
    const plans = [before, after].map((plan) => ({ ...plan, seed }));
    const pair = new PairedTotals(plans[0], plans[1], true);
    await pair.addPlayed(session.batches(plans[0]), session.batches(plans[1]));
    const gap =
      pair.before.field.length > 1 && (await measureGap([pair.before, pair.after], before.games / 2, session));
    results.push({ ...changesOf(pair), gap });
  }
  return results;
}

test.each([[[]], [['timeLimit=40']]])('the edit %j gives exactly zero', async (toSet) => {
  const result = await study(COMPARE, STEADY, { toSet }, pool);
  expect(result.entrants).toHaveLength(15);
  for (const each of [...everyChange(result), result.gap]) {
    expect(each).toMatchObject({ change: 0, low: 0, high: 0, significant: false });
    expect(each.after).toEqual(each.before);
  }
  expect(result.verdict).toMatch(/^Nothing changed/);
});

test('an edit that no game met has no change, but room for a rare one', async () => {
  const { entrants } = await study(COMPARE, STEADY, { toSet: ['cage.hits=10'] }, pool);
  expect(entrants.filter(({ change, low, high }) => !(change === 0 && low < 0 && high > 0))).toEqual([]);
});

test('threads and batch sizes change nothing', async () => {
  const edit = { toSet: ['bruteForce.hits=3'] };
  expect(await study(COMPARE, STEADY, edit, pool)).toEqual(await study(COMPARE, STEADY, edit));
});

test("intervals cover the solver's exact change about 95% of the time", async () => {
  // A short time limit makes for quick solving, and for many draws.
  const requests = [1, 3].map((hits) => ({
    entrants: ['Spd0 Str4 Sta0,strategy=steady'],
    against: ['Spd4 Str0 Sta0,strategy=flyer', 'Spd0 Str3 Sta1,strategy=steady'],
    set: ['timeLimit=12', `bruteForce.hits=${hits}`],
  }));
  const [old, now] = await Promise.all(requests.map(async (request) => solvePlan(await planToSolve(request), pool)));
  const exact = now.entrants[0].score - old.entrants[0].score;
  const [before, after] = await Promise.all(requests.map((request) => makePlan({ ...request, games: 600 })));
  const results = await overSeeds(200, before, after);

  expect(Math.abs(exact)).toBeGreaterThan(0.01);
  expect(Math.abs(shareOf(results.map(({ entrants }) => covers(entrants[0], exact))) - 0.95)).toBeLessThan(0.035);
});

describe('with three seats and shared wins', () => {
  const game = highRoll();
  const planWith = (...set) => makePlan({ game, games: 180, set });

  test('scores, measures and the gap are each covered about 95% of the time', async () => {
    const results = await overSeeds(150, await planWith(), await planWith('perLuck=2'));
    const [old, now] = [highRollOdds([2, 1, 0]), highRollOdds([2, 3, 4])];
    const placeOf = (label) => results[0].entrants.findIndex((entrant) => entrant.label === label);
    const gapIn = (scores, { best, worst }) => scores[placeOf(best)] - scores[placeOf(worst)];
    const scores = results.flatMap(({ entrants }) =>
      entrants.map((each, place) => covers(each, now[place] - old[place])),
    );
    const gaps = results.map(({ gap }) => covers(gap, gapIn(now, gap.after) - gapIn(old, gap.before)));
    for (const covered of [scores, gaps]) expect(Math.abs(shareOf(covered) - 0.95)).toBeLessThan(0.035);
    expect(results[0].entrants.map(({ measures }) => measures[0].change)).toEqual([0, 2, 4]);
    expect(results[0].measures).toMatchObject([{ name: 'fieldMeasures.total', change: expect.closeTo(2) }]);
  });

  test('a level field shows no gap, though its best always looks ahead of its worst', async () => {
    const results = await overSeeds(60, await planWith('perLuck=1'), await planWith('perLuck=1', 'headStart=1'));
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const seen = results.map(({ entrants }) => entrants.map(({ before }) => before));
    expect(mean(seen.map((scores) => Math.max(...scores) - Math.min(...scores)))).toBeGreaterThan(0.05);
    expect(Math.abs(mean(results.map(({ gap }) => gap.before.gap)))).toBeLessThan(0.02);
    // The head start is a seat's, so no entrant's score has really changed.
    expect(shareOf(results.map(({ entrants }) => entrants.some(({ significant }) => significant)))).toBeLessThan(0.06);
    expect(shareOf(results.map(({ seats }) => seats[0].significant))).toBeGreaterThan(0.9);
  });

  test('an edit that changes the field compares the gaps, and lists who is on one side only', async () => {
    const result = await study(COMPARE, { game, games: 600 }, { toSet: ['points=3'] });
    expect(result).toMatchObject({ paired: false, entrants: [], narrowing: null });
    expect(result.unmatched.map(({ side }) => side)).toEqual([...Array(3).fill('before'), ...Array(4).fill('after')]);
    expect(result.gap.after).toMatchObject({ best: 'Might3 Luck0', worst: 'Might0 Luck3' });
    expect(result.warnings).toEqual([expect.stringContaining('changes the field')]);
  });

  test('a precision is reached, with fewer games than unpaired ones would take', async () => {
    const { entrants, games } = await study(COMPARE, { game }, { toSet: ['headStart=1'], precision: 0.015 });
    expect(Math.max(...entrants.map(({ low, high }) => (high - low) / 2))).toBeLessThanOrEqual(0.015);
    expect(games).toBeLessThan((2 * (2 / 9) * 1.96 ** 2) / 0.015 ** 2 / 2);
  });
});

test('the edit goes over all of the rules in force', async () => {
  const request = { games: 2, set: ['immediatePin=false', 'timeLimit=30'] };
  const { rules } = await study(COMPARE, request, { toRules: ['worked-example'], toSet: ['bruteForce.hits=2'] });
  expect(rules.map(({ key }) => key)).toEqual(['immediatePin', 'bruteForce.hits']);
});

test.each([
  [{}, { toSet: ['timelimit=3'] }, /^--to-set timelimit=3: unknown rules key.*"timeLimit"/],
  [{}, { toSet: ['timeLimit'] }, /^--to-set timeLimit: write it as KEY=VALUE/],
  [{}, { toRules: ['worked-exampel'] }, /^--to-rules: unknown variant.*"worked-example"/],
  [
    { entrants: ['Bludgeon', 'Crazy Joe'] },
    { toSet: ['buildPoints=5'] },
    /^after the edit, .*must add up to exactly 5/,
  ],
])('%j with %j is refused', async (request, options, message) => {
  await expect(refusal(COMPARE, request, options)).rejects.toThrow(message);
});
