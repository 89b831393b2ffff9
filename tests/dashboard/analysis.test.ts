import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../dashboard/server/limits.js';
import type { AnyMode } from '../../sim/api/definition.js';
import { offsetsOf, splitPlace } from '../../sim/base/text-place.js';
import { rulesSheet } from '../../sim/catalogue/rules.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { compareRuns } from '../../sim/reports/compare-runs.js';
import { endingsOf, findGames, lengthsOf } from '../../sim/reports/games-sql.js';
import { guardedCsv, guardedQuery } from '../../sim/reports/guarded-query.js';
import { conditionOf } from '../../sim/reports/selection.js';
import { havingInWords, holdingText } from '../../sim/reports/titles/holding.js';
import { holdersOf, sidesOf } from '../../sim/reports/titles/wording.js';
import { fieldAgain, withSettings } from '../../sim/runs/run-again.js';
import { pairedScoreDifference } from '../../sim/stats/differences.js';
import { withDatabase } from '../../sim/store/database.js';
import { findRun, type StoredRun } from '../../sim/store/runs.js';
import { wideGames } from '../../sim/store/tables.js';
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

test.each(CAMPAIGNS)('in %s %s, a title figure picks out as many campaigns as it counts', async (game, mode) => {
  const run = play(game, '--mode', mode, '--games', '40', '--seed', '1', '--strategy', 'random');
  const { plan } = run.manifest;
  const { titles, rounds } = balanceOf(run).titles;
  const figures = titles.flatMap((each, title) => {
    const lines = [
      ...[...sidesOf(each), ...holdersOf(each).slice(0, 3)],
      ...each.builds.slice(0, 3).map((odds) => ({ ...odds, who: ['build', odds.build] as const })),
      { ...each.vacant, who: ['nobody'] as const },
      { byRound: each.heldAtEnd, who: ['lastHolder'] as const },
    ];
    return [
      ...lines.flatMap(({ who, byRound }) => [1, rounds].map((round) => ({ title, round, who, ...byRound[round] }))),
      { title, round: 0, who: ['lastSide'] as const, count: each.start?.sideHoldsAtEnd.count ?? 0 },
    ];
  });
  const counts = figures.map((each) => `count(*) FILTER (${conditionOf(plan, { having: [holdingText(each)] })})`);
  expect(await sql([run], `SELECT [${counts}] AS found FROM ${wideGames(run)}`)).toEqual([
    { found: figures.map(({ count }) => count) },
  ]);

  const [{ entrant, who }] = sidesOf(titles[0]);
  const having = holdingText({ title: 0, round: rounds, who });
  const held = await sql([run], 'SELECT game, title, entrant FROM titles WHERE final ORDER BY game');
  expect((await findGames(run, { having: [having] })).games.map((each) => each.game)).toEqual(
    held.flatMap((row) => (row.title === titles[0].name && row.entrant === entrant ? row.game : [])).slice(0, 20),
  );
  expect(havingInWords(plan, having)).toBe(`${entrant} holds “${titles[0].name}” at the end`);
  for (const text of ['title:99:0=nobody', 'title:0:999=nobody', 'title:0:0=side:99', "title:0:0=build:' OR true"]) {
    expect(() => conditionOf(plan, { having: [text] })).toThrow('is not a title');
  }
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
    const [was, is] = [singles, after].map((run) => balanceOf(run).entrants.map(({ score }) => score));
    const width = (scores) => expect.closeTo(Math.max(...scores) - Math.min(...scores), 9);
    expect(comparison.gaps).toMatchObject([
      { among: 'entrants', before: width(was), after: width(is), direction: 'narrowed' },
    ]);
    const strongest = comparison.entrants.find(({ label }) => label === 'Spd0 Str4 Sta0');
    expect([strongest.significant, strongest.low > 0]).toEqual([true, true]);
  });

  test('another seed alone changes nothing beyond noise', () => {
    const comparison = compareRuns(singles, play('--games', '20000', '--seed', '2', '--strategy', 'steady'));
    expect(comparison).toMatchObject({
      paired: false,
      rules: [],
      verdict: 'No score changed beyond noise.',
      gaps: [{ direction: null }],
    });
    expect([...comparison.shares, ...comparison.measures].filter(({ significant }) => significant)).toEqual([]);
  });

  test('what differs besides the rules is said', () => {
    expect(compareRuns(singles, royale).warnings[0]).toMatch(
      /differ in their mode, number of seats \(2 and 6\) and strategies/,
    );
    // Every gap is smaller at a larger table, so none is said to have narrowed.
    expect(compareRuns(singles, royale).gaps).toEqual([]);
  });
});

describe('guarded SQL', () => {
  const query = async (text) => guardedQuery([royale], text, LIMITS.query);

  test('answers one SELECT, with its rows capped', async () => {
    expect(await query('SELECT count(*) AS n FROM games;')).toEqual({
      columns: ['n'],
      rows: [[600]],
      truncated: false,
      gameColumns: [],
    });
    const { rows, truncated } = await query('FROM range(1000000000000)');
    expect([rows.length, truncated]).toEqual([1000, true]);
    await expect(query("SELECT repeat('x', 6000000)")).rejects.toThrow('the answer is over');
    await expect(query('SELECT 1; SELECT 2')).rejects.toThrow('one statement');
  });

  test.each([
    ['SELECT outcome, game AS number, run FROM games ORDER BY attacks LIMIT 3;', [[1, 2]]],
    ['SELECT * FROM seats JOIN entrants USING (run, entrant)', [[1, 0]]],
    ['SELECT run, arg_max(game, attacks), sum(game) FROM games GROUP BY run', [[1, 0]]],
    ['SELECT min(run), max(game) FROM games', [[1, null]]],
    ['WITH w AS (FROM games) SELECT a.run, b.run, b.game FROM runs, w a JOIN w b USING (game)', [[2, 1]]],
    ['SELECT game FROM games WHERE game IN (SELECT game FROM seats) QUALIFY rank() OVER () = 1', [[0, null]]],
    ['SELECT run, game FROM games UNION SELECT run, game FROM seats', [[1, 0]]],
    ['SELECT game FROM games UNION ALL SELECT seat FROM seats', []],
    ['SELECT count(*) AS game FROM games', []],
    ['SELECT game + 1 AS game, attacks AS run FROM games', []],
    ['WITH games AS (SELECT 7 AS game) FROM games', []],
    ['SELECT game FROM runs', []],
  ])('knows which columns are games, and of which run, in %s', async (text, expected) => {
    const { gameColumns } = await query(text);
    expect(gameColumns.map(({ column, runColumn }) => [column, runColumn])).toEqual(expected);
  });

  test.each([
    ["SELECT 'é😀',\n  '😀', scoer FROM seats", 'scoer', { line: 2, from: 8, to: 12 }],
    [`SELECT ${'1, '.repeat(100)}2 FROM gams`, 'gams', { line: 1, from: 315, to: 318 }],
    ["SELECT 'é' AS a\nFROM games\nORDER game", 'game', { line: 3, from: 7, to: 10 }],
  ])('says where a query is wrong (%#)', async (text, marked, expected) => {
    const { cause, place } = splitPlace(await query(text).then(String, ({ message }) => message));
    expect(place).toEqual(expected);
    expect(text.slice(...offsetsOf(text, place))).toBe(marked);
    expect(cause).toMatch(/^SQL: \w+ Error: [^{]+$/);
  });

  test('a download has whole rows up to its limits, and says which it reached', async () => {
    const file = (limits) =>
      guardedCsv([royale], "SELECT '=' || range AS n FROM range(3)", { ...LIMITS.query, ...limits });
    expect(await file({ rows: 3 })).toEqual({ csv: "\uFEFFn\n'=0\n'=1\n'=2\n", rows: 3, cutBy: null });
    expect(await file({ rows: 2 })).toEqual({ csv: "\uFEFFn\n'=0\n'=1\n", rows: 2, cutBy: 'rows' });
    expect(await file({ characters: 10 })).toEqual({ csv: "\uFEFFn\n'=0\n", rows: 1, cutBy: 'characters' });
    await expect(guardedCsv([royale], 'DROP TABLE runs', LIMITS.query)).rejects.toThrow('only SELECT');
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
