import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../dashboard/server/limits.js';
import type { AnyMode } from '../../sim/api/definition.js';
import { rulesSheet } from '../../sim/catalogue/rules.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { compareRuns } from '../../sim/reports/compare-runs.js';
import { endingsOf, findGames, lengthsOf } from '../../sim/reports/games-sql.js';
import { guardedQuery } from '../../sim/reports/guarded-query.js';
import { fieldAgain, withSettings } from '../../sim/runs/run-again.js';
import { pairedScoreDifference } from '../../sim/stats/differences.js';
import { withDatabase } from '../../sim/store/database.js';
import { findRun, type StoredRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { CAMPAIGNS } from './campaigns.js';

const space = workspace();
const play = (...flags) => findRun(space.runs, space.json('run', '--workers', '1', ...flags).run);
const sql = (runs, query) => withDatabase(runs, (database) => database.rows(query));
let singles: StoredRun;
let royale: StoredRun;

beforeAll(() => {
  singles = play('--games', '200000', '--seed', '1', '--strategy', 'steady');
  royale = play('--games', '600', '--seed', '1', '--mode', 'royale');
});

test('a filter counts just the games with that opponent, however many seats there are', async () => {
  const opponent = 'Spd4 Str0 Sta0';
  const expected = await sql(
    [royale],
    `SELECT entrant AS label, count(*) AS games, avg(score) AS score FROM seats
     WHERE entrant <> '${opponent}' AND game IN (SELECT game FROM seats WHERE entrant = '${opponent}') GROUP BY 1 ORDER BY 1`,
  );
  const balance = balanceOf(royale, { opponent });
  expect(balance.entrants).toMatchObject(expected);
  expect((await lengthsOf(royale, { opponent }))[0].of).toBe(balance.games);
});

test('the stat finding gives the gap between the two halves of the field', async () => {
  const [{ gap }] = await sql(
    [singles],
    `SELECT 100 * (avg(score) FILTER (strength <= 1) - avg(score) FILTER (strength > 1)) AS gap
     FROM seats JOIN entrants USING (entrant)`,
  );
  expect(balanceOf(singles).statMap.finding).toContain(`high in strength score ${gap.toFixed(1)} points below`);
});

test('how an entrant wins and loses, and the games behind it, agree with a join of the public tables', async () => {
  const entrant = 'Spd1 Str2 Sta1';
  const from = `FROM seats JOIN games USING (game) WHERE entrant = '${entrant}'`;
  const [{ ways, lengths }] = await endingsOf(singles, [entrant]);
  const counts = await sql([singles], `SELECT result, finish AS category, count(*) AS count ${from} GROUP BY ALL`);
  expect(ways.filter(({ count }) => count > 0)).toHaveLength(counts.length);
  for (const row of counts) expect(ways).toContainEqual(expect.objectContaining(row));
  const [{ mean }] = await sql([singles], `SELECT avg(attacks) AS mean ${from} AND result = 'loss'`);
  expect(lengths.loss.mean).toBeCloseTo(mean, 9);

  const selection = { entrant, result: 'loss', having: ['finish=submission'], from: 20, to: 30 };
  const first = await findGames(singles, selection);
  const second = await findGames(singles, selection, first.next);
  const conditions = "result = 'loss' AND finish = 'submission' AND attacks BETWEEN 20 AND 29";
  expect([...first.games, ...second.games]).toMatchObject(
    await sql([singles], `SELECT game, winner, attacks AS length ${from} AND ${conditions} ORDER BY game LIMIT 40`),
  );
});

test.each([
  ['wrestlefest', 'bruteForce.hits=2', []],
  ['slaughterbowl', 'opponents.city.red=3', []],
  ['slaughterbowl', 'teamSize=5', ['arm=2,leg=3,brain=3,body=2,smile=1']],
])('a trial of %s with %s has the entrants that the command line would', async (game, setting, entrants) => {
  const request = { game, entrants, seed: 1 };
  const [before, expected] = await Promise.all([makePlan(request), makePlan({ ...request, set: [setting] })]);
  expect(await withSettings(before, [])).toEqual(before);
  expect(await withSettings(before, [setting])).toEqual(expected);
});

test.each(CAMPAIGNS)('a trial of the campaign %s %s has the plan that the command line would', async (game, mode) => {
  const request = { game, mode, seed: 1 };
  const { key, value } = (await rulesSheet({ game })).values.findLast(
    (each) => Number.isInteger(each.value) && +each.value > 1,
  );
  const set = [`${key}=${+value - 1}`];
  expect(await withSettings(await makePlan(request), set)).toEqual(await makePlan({ ...request, set }));
});

describe('a trial of a mode that reads its field', () => {
  const plan = {
    seats: 1,
    rules: { limit: 3 },
    entrants: [{ label: 'Ace', members: [{}] }],
    extras: 3,
  } as unknown as Plan;
  const mode = {
    readField: ({ written }, { limit }) => (limit > 0 ? { extras: limit } : written[0].refuse([], 'no room')),
  } as unknown as AnyMode;
  const again = (from, limit) => fieldAgain(mode, from, { limit }, from.entrants);

  test('reads it again under the new rules', () => {
    expect(again(plan, 5).extras).toBe(5);
    expect(() => again(plan, 0)).toThrow('under these rules, Ace cannot play: no room');
  });

  test("keeps what came of a roster's own keys, and refuses where the rules might change that", () => {
    const fromRoster = { ...plan, extras: 7 };
    expect(again(fromRoster, 3).extras).toBe(7);
    expect(() => again(fromRoster, 5)).toThrow('a run does not keep its roster');
  });
});

test('a trial refuses a strategy that finds fault with its game', async () => {
  const plan = await makePlan({ mode: 'royale', seed: 1 });
  const entrants = plan.entrants.map((entrant) => ({ ...entrant, strategy: 'optimal' }));
  await expect(withSettings({ ...plan, entrants }, [])).rejects.toThrow('optimal cannot play');
});

describe('comparing runs', () => {
  test('on one seed, games are paired, and a real change is found', async () => {
    const flags = ['--games', '200000', '--seed', '1', '--strategy', 'steady'];
    const after = play(...flags, '--set', 'bruteForce.hits=2');
    const expected = await sql(
      [singles, after],
      `SELECT count(*) AS count, sum(b.score - a.score) AS sum, sum((b.score - a.score) ** 2) AS squares
       FROM seats a JOIN seats b USING (game, seat) WHERE a.run = '${singles.id}' AND b.run = '${after.id}'
       GROUP BY a.entrant ORDER BY a.entrant`,
    );
    const comparison = compareRuns(singles, after);
    expect(comparison.entrants).toMatchObject(expected.map(pairedScoreDifference));
    expect(comparison).toMatchObject({
      paired: true,
      warnings: [],
      rules: [{ key: 'bruteForce.hits', from: 1, to: 2 }],
    });
    const strongest = comparison.entrants.find(({ label }) => label === 'Spd0 Str4 Sta0');
    expect([strongest.significant, strongest.low > 0]).toEqual([true, true]);
  });

  test('another seed alone changes nothing beyond noise', () => {
    const comparison = compareRuns(singles, play('--games', '20000', '--seed', '2', '--strategy', 'steady'));
    expect(comparison).toMatchObject({ paired: false, rules: [], verdict: 'No score changed beyond noise.' });
    expect([...comparison.shares, ...comparison.measures].filter(({ significant }) => significant)).toEqual([]);
  });

  test('what differs besides the rules is said', () => {
    expect(compareRuns(singles, royale).warnings[0]).toMatch(/differ in their mode, number of seats and strategies/);
  });
});

describe('guarded SQL', () => {
  const query = async (text) => guardedQuery([royale], text, LIMITS.query);

  test('answers one SELECT, with its rows capped', async () => {
    expect(await query('SELECT count(*) AS n FROM games;')).toEqual({
      columns: ['n'],
      rows: [[600]],
      truncated: false,
    });
    const { rows, truncated } = await query('FROM range(1000000000000)');
    expect([rows.length, truncated]).toEqual([1000, true]);
    await expect(query("SELECT repeat('x', 6000000)")).rejects.toThrow('the answer is over');
    await expect(query('SELECT 1; SELECT 2')).rejects.toThrow('one statement');
  });

  test('cannot read files', async () => {
    const file = space.write('private.csv', 'a\n1\n');
    for (const text of [`FROM '${file}'`, `FROM read_text('${file}')`, `FROM glob('${space.folder}/*')`]) {
      await expect(query(text), text).rejects.toThrow(/disabled/);
    }
    await expect(query(`FROM stored_rows('${singles.path}', 'games')`)).rejects.toThrow('no such run');
  });

  test('cannot write files or change settings', async () => {
    const file = join(space.folder, 'written');
    for (const text of [
      `COPY games TO '${file}'`,
      `EXPLAIN ANALYZE COPY games TO '${file}'`,
      `ATTACH '${file}'`,
      `EXPORT DATABASE '${file}'`,
      `FROM enable_logging(storage = 'file', storage_path = '${file}')`,
      `FROM query('COPY games TO ''${file}''')`,
      'SET enable_external_access = true',
      "PRAGMA memory_limit = '8GB'",
      'DROP TABLE runs',
    ]) {
      await expect(query(text), text).rejects.toThrow(/^SQL: /);
    }
    expect(existsSync(file)).toBe(false);
  });
});
