// What the studies and the solver say of games with planted answers.
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { solve } from '../../library/solve.js';
import { range } from '../../sim/api/dice.js';
import { assertionResultOf } from '../../sim/check/result.js';
import { resolveTargets } from '../../sim/check/targets.js';
import { describeAssertion } from '../../sim/check/wording.js';
import { printOdds } from '../../sim/cli/print/solve.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { testRange } from '../../sim/stats/sequential-test.js';
import { BEST } from '../../sim/studies/best/best.js';
import { COMPARE } from '../../sim/studies/compare/compare.js';
import { SWEEP } from '../../sim/studies/sweep/sweep.js';
import { TUNE } from '../../sim/studies/tune/tune.js';
import { printed, study } from '../studies/support.js';
import ladders from './games/ladders.js';
import { about, planted, saying } from './support.js';

describe('compare', () => {
  test('speaks of seats where the players are alike, and has no rows for them', async () => {
    const result = await study(COMPARE, { game: planted('mirror'), games: 10_000 }, { toSet: ['edge=50'] });
    expect(result.verdict).toEqual(
      saying`2 of 2 seats' scores changed … Seat 0 fell from ${about(70)}% to ${about(50)}% (…).`,
    );
    expect(printed(COMPARE, result)).not.toContain('random');
  });

  test('never marks one of two identical players', async () => {
    for (const seed of range(60)) {
      const request = { game: planted('mirror'), games: 200, seed };
      const { entrants } = await study(COMPARE, request, { toSet: ['edge=30'] });
      expect(entrants.map(({ significant }) => significant)).toEqual([false, false]);
    }
  });

  test('tells of a change in the seats when the entrants did not move', async () => {
    const game = holdInThread({
      rules: { edge: 70 },
      builds: { traits: { hat: ['red', 'blue'] } },
      start: () => ({}),
      step: (_state, table, { edge }) => ({ top: [table.roll(100) <= edge ? 0 : 1] }),
    });
    const { verdict } = await study(COMPARE, { game, games: 4000 }, { toSet: ['edge=50'] });
    expect(verdict).toContain('Seat 0 fell');
    expect(verdict).not.toContain('No score changed');
  });
});

describe('sweep', () => {
  // Seat 0 wins 20, 40, 60 and 60 games in 100, on other dice at the last two.
  const game = holdInThread({
    rules: { bonus: 1 },
    start: () => ({}),
    step(_state, table, { bonus }) {
      table.sum(bonus, 10);
      return { top: [table.roll(10) <= 2 * Math.min(3, bonus) ? 0 : 1] };
    },
  });

  test('says which values tie for an end, whichever it picks', async () => {
    const picked = new Set();
    for (const seed of range(8)) {
      const { verdict, extremes } = await study(SWEEP, { game, games: 2000, seed }, { vary: ['bonus=1..4'] });
      expect(verdict).toMatch(/ (bonus=3 and bonus=4|bonus=4 and bonus=3) tie for the highest, within noise\.$/);
      expect(extremes.lowest).toMatchObject({ values: [1], ties: [] });
      picked.add(extremes.highest.values[0]);
    }
    expect(picked).toEqual(new Set([3, 4]));
  });
});

describe('tune', () => {
  // Seat 0 wins `edge` games in 100. `whim` only changes the dice.
  const game = holdInThread({
    rules: { edge: 70, whim: 0 },
    start: () => ({}),
    step(_state, table, { edge, whim }) {
      table.sum(whim, 100);
      return { top: [table.roll(100) <= edge ? 0 : 1] };
    },
  });
  const targets = ['seat: 0, min: 45%, max: 55%'];

  test('does not advise a change that is noise', async () => {
    const all = [];
    for (const seed of range(20))
      all.push(await study(TUNE, { game, games: 600, seed }, { vary: ['whim=0..20'], targets }));
    const lucky = all.filter(({ changes }) => changes.length > 0);
    expect(lucky.length).toBeGreaterThan(5);
    expect(lucky.filter(({ better }) => better).length).toBeLessThanOrEqual(1);
    for (const result of lucky.filter(({ better }) => !better)) {
      expect(result.verdict).toContain('None was shown to be better than the rules as they are');
      expect(printed(TUNE, result)).not.toContain('Play these rules');
    }
  });

  test('advises the nearest rules when they are truly nearer', async () => {
    const result = await study(TUNE, { game, games: 100_000 }, { vary: ['edge=60,70,80'], targets });
    expect(result).toMatchObject({ outcome: 'missed', better: true });
    expect(printed(TUNE, result)).toContain('Play these rules with: --set edge=60');
  });

  test('that runs out of games names a budget that will do', async () => {
    const options = { vary: ['edge=50,60,70,80', 'whim=0..3'], targets };
    const { search, warnings } = await study(TUNE, { game, games: 200 }, options);
    expect(warnings).toContainEqual(expect.stringContaining(`--games ${search.gamesNeeded}`));
    const enough = await study(TUNE, { game, games: search.gamesNeeded }, options);
    expect(enough).toMatchObject({ outcome: 'met', changes: [{ key: 'edge', to: 50 }] });
  });
});

test('best calls every faction by its name', async () => {
  const { builds } = await study(BEST, { game: planted('factions'), games: 20_000 });
  expect(builds.map(({ label }) => label).sort()).toEqual(
    ['farmers', 'monks', 'nomads', 'raiders', 'traders'].map((faction) => `faction:${faction}`),
  );
});

test('a target on a flag says that it is about how often, and keeps its key', async () => {
  const plan = await makePlan({ game: planted('last-seat') });
  const [target] = resolveTargets(plan, [{ measure: 'satFirst', max: '30%' }], () => 'here');
  const finding = assertionResultOf(target, testRange(target, { count: 1000, mean: 0.25 }, 2), 1000, 2);
  expect([finding.figure, describeAssertion(finding).figure]).toEqual([
    'satFirst of the field',
    'how often satFirst is true for the field',
  ]);
});

test('a certain win is 100%', async () => {
  const odds = await solve({ game: ladders });
  expect([odds.entrants[0].win, odds.strategies[0].score]).toEqual([1, 1]);
  expect(stripVTControlCharacters(printOdds(odds))).not.toContain('>');
});
