import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import { reportOf, tallyRun } from '../sim/reports/report.js';
import { Database } from '../sim/store/database.js';
import { exportTable } from '../sim/store/export.js';
import type { StoredRun } from '../sim/store/runs.js';

export const FROZEN_RUNS = join(PACKAGE_ROOT, 'tests', 'fixtures', 'runs');

/** The last digits of an interval are not promised. */
const DIGITS = 9;

const QUERIES = [
  'SELECT outcome, count(*) AS games, sum(game) AS numbers FROM games GROUP BY ALL ORDER BY ALL',
  'SELECT entrant, count(*) AS games, sum(score) AS score FROM seats GROUP BY ALL ORDER BY ALL',
  'SELECT name, game, mode, games, complete, seed FROM runs',
];
const TITLE_QUERY = 'SELECT title, count(*) AS reigns FROM reigns GROUP BY ALL ORDER BY ALL';

/** What a report, some queries and an export make of a run, leaving out wording, which may change. */
export async function figuresToFreeze(run: StoredRun): Promise<object> {
  const { games, complete, seed, entrants, measures, draws, shares, length, seats, titles } = reportOf(
    run,
    tallyRun(run),
  );
  const report = { games, complete, seed, entrants, measures, draws, shares, length, seats };
  const figures = {
    report,
    queries: await answers(run, titles === null ? QUERIES : [...QUERIES, TITLE_QUERY]),
    export: await exported(run),
  };
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(DIGITS)) : value;
  return JSON.parse(JSON.stringify(figures, rounded));
}

async function answers(run: StoredRun, queries: readonly string[]): Promise<Record<string, unknown>> {
  const database = await Database.open([run]);
  try {
    const rows: Record<string, unknown> = {};
    for (const sql of queries) rows[sql] = await database.rows(sql);
    return rows;
  } finally {
    database.close();
  }
}

async function exported(run: StoredRun): Promise<object> {
  const folder = mkdtempSync(join(tmpdir(), 'balancelab-'));
  try {
    const file = join(folder, 'games.csv');
    await exportTable(run, 'games', 'csv', file);
    const text = readFileSync(file, 'utf8');
    const [header, firstRow] = text.split(/\r?\n/);
    return { header, firstRow, sha256: createHash('sha256').update(text).digest('hex') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
