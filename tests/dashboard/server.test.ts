import { readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join, relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Report } from '../../sim/reports/report.js';
import { workspace } from '../support/cli.js';
import { type Served, serve } from './served.js';

const space = workspace();
const run = (name) =>
  space.json('run', '--games', '2000', '--seed', '1', '--strategy', 'steady', '--workers', '1', '--name', name);
const partsOf = ({ path }) =>
  readdirSync(path)
    .filter((name) => name.endsWith('.arrow'))
    .map((name) => join(path, name));
let server: Served;
let report: Report;

beforeAll(async () => {
  server = await serve(space, '--query-seconds', '2');
  // After the server has started, so that it has to notice.
  report = run('first');
});
afterAll(() => server.stop());

test('the balance is the report of the command line, less its folder', async () => {
  const { path: _path, ...figures } = report;
  const balance = await server.data('balance', { run: 'first' });
  expect(balance).toMatchObject(figures);
  expect(balance).not.toHaveProperty('path');
});

test('a run that grows is counted again', async () => {
  const growing = run('growing');
  const [part] = partsOf(growing).slice(-1);
  const file = join(growing.path, 'manifest.json');
  const manifest = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...manifest, status: 'running', totals: { ...manifest.totals, games: 0 } }));
  renameSync(part, `${part}.tmp`);
  expect(await server.data('balance', { run: 'growing' })).toMatchObject({ complete: false });
  renameSync(`${part}.tmp`, part);
  expect(await server.data('balance', { run: 'growing' })).toMatchObject({ complete: true, games: 2000 });
});

test('a damaged run is named, and the others still open', async () => {
  const [part] = partsOf(run('cut'));
  truncateSync(part, 100);
  const { status, body } = await server.get('balance', { run: 'cut' });
  expect([status, body.error]).toEqual([422, expect.stringContaining(`${relative(space.runs, part)} is damaged`)]);
  expect(body.error).not.toContain(space.folder);
  expect((await server.data('games', { run: 'first' })).games).toHaveLength(20);
});

test('a port in use is refused', () => {
  expect(space.refusal('serve', '--port', new URL(server.url).port)).toMatch(/address already in use; choose another/);
});

test('runs at once are limited, the server answers meanwhile, and a cancelled run keeps its games', async () => {
  const start = () => server.post('play', { games: '1e8', strategies: ['steady'] });
  const jobs = [(await start()).body, (await start()).body];
  expect(await start()).toEqual({ status: 429, body: { error: expect.stringContaining('2 runs are going') } });
  await server.job(jobs[0].id, ({ played }) => played > 0);
  expect((await server.data('replay', { run: 'first', game: 3 })).matchesStored).toBe(true);
  const [{ body: first }, { body: second }] = await Promise.all(
    jobs.map(({ id }) => server.post('cancel', { job: id })),
  );
  expect([first.status, second.status]).toEqual(['cancelled', 'cancelled']);
  expect(space.json('report', first.runs[0])).toMatchObject({ complete: false, games: first.played });
});

test('a run plays to a precision, and ends with its guess at the games it took', async () => {
  const { body } = await server.post('play', { precision: '5%', strategies: ['steady'], seed: 1 });
  const job = await server.job(body.id);
  const { games, complete, entrants } = await server.data('balance', { run: job.runs[0] });
  expect([job, complete]).toMatchObject([{ status: 'done', precision: 0.05, played: games, games }, true]);
  expect(Math.max(...entrants.map(({ low, high }) => high - low))).toBeLessThanOrEqual(0.1);
});

describe('requests', () => {
  /** `fetch` would not send these headers as they are given. */
  const statusWith = (headers, path = '/api/runs') =>
    new Promise((resolve, reject) => {
      request(`${server.url}${path}`, { headers }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end();
    });

  test("only the dashboard's own pages are answered", async () => {
    expect(await statusWith({ Origin: server.url })).toBe(200);
    expect(await statusWith({ Host: 'localhost:9000' })).toBe(200);
    expect(await statusWith({ 'Sec-Fetch-Site': 'cross-site' }, '/balance')).toBe(200);
    for (const headers of [
      { Host: 'other.example' },
      { Host: 'localhost.other.example' },
      { Origin: 'http://other.example' },
      { Origin: 'http://127.0.0.1:1' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'cross-site' },
    ]) {
      expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
    }
  });

  test('none can name a file, though the command line would read it', async () => {
    const rules = space.write('rules.yaml', 'timeLimit: 10');
    const code = space.write('own.js', 'export default {}');
    const roster = space.write('roster.yaml', '[Bludgeon, Crazy Joe]');
    for (const [input, cause] of [
      [{ game: code }, 'unknown game'],
      [{ rules: [rules] }, 'unknown variant "'],
      [{ roster }, 'Unrecognized key: "roster"'],
      [{ data: space.folder }, 'Unrecognized key: "data"'],
      [{ strategies: [code] }, 'unknown strategy'],
      [{ entrants: [`Bludgeon,Strategy="${code}"`] }, 'unknown strategy'],
      [{ against: [`Bludgeon,strategy=${code}`] }, 'unknown strategy'],
    ]) {
      expect(await server.post('play', input)).toEqual({
        status: 400,
        body: { error: expect.stringContaining(cause) },
      });
    }
    expect((await server.get('rules', { game: code })).body.error).toContain('unknown game');
    expect((await server.get('balance', { run: report.path })).body.error).toContain('unknown run');
  });

  test('a bad one is told why', async () => {
    const raw = async (body, type) => {
      const response = await fetch(`${server.url}/api/play`, {
        method: 'POST',
        headers: { 'Content-Type': type },
        body,
      });
      return { status: response.status, body: await response.json() };
    };
    for (const [answer, status, cause] of [
      [raw('{', 'application/json'), 400, 'cannot be read'],
      [raw('{}', 'text/plain'), 415, 'JSON body'],
      [server.post('play', { name: 'x'.repeat(200_000) }), 413, 'over 100,000 bytes'],
      [server.post('play', { games: 1e9 }), 400, 'games must be a whole number from 1 to 100,000,000'],
      [server.post('play', { games: 10, precision: '1%' }), 400, 'not both'],
      [server.post('trial', { run: 'first', games: 10, set: ['buildPoints=5'] }), 400, 'Spd4 Str0 Sta0 cannot play'],
      [server.get('balance', { run: 'first', oponent: 'x' }), 400, 'oponent'],
      [server.get('games', { run: 'first', having: 'finish=pins' }), 400, 'did you mean "pin"'],
      [server.get('replay', { run: 'first', game: 2000 }), 400, 'numbered 0 to 1,999'],
      [server.get('check', { check: '../first' }), 400, 'there are no checks'],
      [server.post('solve', { run: 'first', matchup: ['Spd4 Str0 Sta0'] }), 400, 'is not a matchup of this run'],
      [server.get('nothing'), 404, '/api/nothing'],
    ]) {
      expect(await answer).toEqual({ status, body: { error: expect.stringContaining(cause) } });
    }
  });
});

describe('SQL', () => {
  const query = (sql) => server.post('query', { sql, runs: ['first'] });

  test('stops at its time limit, while the server answers', async () => {
    let ended = false;
    const slow = query('SELECT sum(hash(range)) FROM range(1e15::BIGINT)').finally(() => {
      ended = true;
    });
    expect((await server.data('runs')).length).toBeGreaterThan(0);
    expect(ended).toBe(false);
    expect((await slow).body.error).toMatch(/time/i);
  });

  test('stops at its memory limit, even where DuckDB does not count the memory', async () => {
    const patient = await serve(space, '--query-seconds', '120');
    const answer = await patient.post('query', { sql: "SELECT length(repeat('x', 2000000000))", runs: ['first'] });
    const next = await patient.post('query', { sql: 'SELECT count(*) FROM games', runs: ['first'] });
    await patient.stop();
    expect(answer.body.error).toMatch(/memory/i);
    expect(next.body.rows).toEqual([[2000]]);
  });
});
