import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import type { Report } from '../../sim/reports/report.js';
import { AWKWARD_ENTRANTS, AWKWARD_NAMES } from '../dashboard/served.js';
import { doomed } from '../runs/support.js';
import { workspace } from '../support/cli.js';

const space = workspace();
const read = (name) => readFileSync(join(space.folder, name));
const arrowRows = (name) =>
  tableFromIPC(read(name))
    .toArray()
    .map((row) =>
      Object.fromEntries([...row].map(([key, value]) => [key, typeof value === 'bigint' ? Number(value) : value])),
    );
let report: Report;
let games: Record<string, unknown>[];

beforeAll(() => {
  // Several of DuckDB's chunks, and a short time limit so that some games have no winner.
  report = space.json('run', '--games', '5000', '--seed', '1', '--set', 'timeLimit=15', ...AWKWARD_ENTRANTS);
  games = space.json(
    'query',
    `SELECT game, winner, winner_seat, finish, attacks, entrant AS entrant_1, score AS score_1, wentFirst AS wentFirst_1
     FROM games JOIN seats USING (game) WHERE seat = 1 ORDER BY game`,
  );
  expect(games.some(({ winner }) => winner === null)).toBe(true);
});

test('Arrow has a row per game, with every seat beside it', () => {
  expect(space.json('export', '--out', 'games.arrow')).toMatchObject({ run: report.run, format: 'arrow', rows: 5000 });
  expect(arrowRows('games.arrow')).toMatchObject(games);
  // After its first 8 bytes, a file is a stream.
  expect(tableFromIPC(read('games.arrow').subarray(8)).numRows).toBe(5000);
});

test('Parquet has the same rows', () => {
  space.text('export', '--out', 'games.parquet');
  expect(space.json('query', "FROM 'games.parquet'")).toMatchObject(games);
});

test('CSV has them too, with formulas kept as text', () => {
  space.text('export', '--out', 'games.csv');
  const asText = (value) => (value === '=1+1' ? "'=1+1" : String(value ?? ''));
  const cast = (field, { column }) => (column === 'score_1' ? String(Number(field)) : field);
  expect(parse(read('games.csv'), { columns: true, cast })).toMatchObject(
    games.map((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, asText(value)]))),
  );
});

test('--rows gives a row per side, or per entrant', () => {
  expect(space.text('export', '--rows', 'seats', '--out', 'seats.arrow')).toContain('10,000 rows');
  const wins = arrowRows('seats.arrow').filter(({ entrant, result }) => entrant === '=1+1' && result === 'win');
  expect(wins).toHaveLength(report.entrants[1].wins);
  space.text('export', '--rows', 'entrants', '--out', 'entrants.arrow');
  expect(arrowRows('entrants.arrow')).toMatchObject(AWKWARD_NAMES.map((entrant, speed) => ({ entrant, speed })));
  space.text('export', '--rows', 'entrants', '--out', 'entrants.csv');
  expect(parse(read('entrants.csv'), { columns: true })[1]).toMatchObject({ entrant: "'=1+1", name: "'=1+1" });
});

test('the HTML report holds the figures, and neither a folder nor a name as markup', () => {
  space.text('export', '--out', 'report.html');
  const html = read('report.html').toString();
  expect(JSON.parse(/id="data">(.*?)<\/script>/.exec(html)[1]).entrants).toEqual(report.entrants);
  expect(html).not.toContain(space.folder);
  expect(html).not.toContain('<img');
});

test('bad flags are refused', () => {
  expect(space.refusal('export', '--out', 'games.parqet')).toContain('did you mean "parquet"');
  expect(space.refusal('export', '--out', 'games.csv', '--rows', 'seat')).toContain('did you mean "seats"');
  expect(space.refusal('export', '--out', 'report.html', '--rows', 'seats')).toContain('--rows is for tables');
  expect(space.refusal('export', '--out', join('missing', 'games.csv'))).toContain('no such file or directory');
});

test.each(['csv', 'arrow'])('a damaged run leaves an earlier .%s file as it was', (format) => {
  const own = workspace();
  const { path } = own.json('run', '--games', '100');
  truncateSync(
    join(
      path,
      readdirSync(path).find((name) => name.endsWith('.arrow')),
    ),
    100,
  );
  const file = own.write(`out.${format}`, 'earlier');
  expect(own.sim('export', '--out', file)).toMatchObject({ status: 1, stderr: expect.stringContaining('is damaged') });
  expect(readFileSync(file, 'utf8')).toBe('earlier');
  expect(readdirSync(own.folder).sort()).toEqual(['data', `out.${format}`]);
});

test.each(['csv', 'arrow'])('Ctrl-C leaves an earlier .%s file as it was, and no other', async (format) => {
  const own = workspace();
  const file = own.write(`out.${format}`, 'earlier');
  const { ended } = doomed(own, 'SIGINT:0:0', 'export', '--data', space.runs, '--out', file);
  expect(await ended).toMatchObject({ status: 130, stderr: 'Interrupted; nothing was written.\n' });
  expect(readFileSync(file, 'utf8')).toBe('earlier');
  expect(readdirSync(own.folder)).toEqual([`out.${format}`]);
});
