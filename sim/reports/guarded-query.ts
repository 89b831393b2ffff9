import { InputError } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import { csvLines, csvOf } from '../files/csv.js';
import { type Database, withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';
import { type GameColumn, gameColumnsOf } from './query-games.js';

interface QueryLimits {
  readonly seconds: number;
  readonly megabytes: number;
  readonly rows: number;
  /** The size of the answer, as JSON or CSV. */
  readonly characters: number;
}

export interface QueryAnswer {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
  /** Whether there were more rows than the limit. */
  readonly truncated: boolean;
  readonly gameColumns: readonly GameColumn[];
}

export interface QueryFile {
  readonly csv: string;
  readonly rows: number;
  /** The limit that cut it short, if one did. */
  readonly cutBy: 'rows' | 'characters' | null;
}

export interface TableSchema {
  readonly table: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
}

/** For SQL that we do not trust: one SELECT, in a locked database that lasts for this query alone. */
function guarded<T>(
  runs: readonly StoredRun[],
  sql: string,
  limits: QueryLimits,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  if (sql.replaceAll(';', '').trim() === '') throw new InputError('the query is empty');
  return withDatabase(runs, async (database) => {
    await database.lockDown(limits);
    await database.checkIsSelect(sql);
    return work(database);
  });
}

export function guardedQuery(runs: readonly StoredRun[], sql: string, limits: QueryLimits): Promise<QueryAnswer> {
  return guarded(runs, sql, limits, async (database) => {
    const { columns, chunks } = await database.query(sql);
    const found: unknown[][] = [];
    for await (const chunk of chunks) if (found.push(...chunk) > limits.rows) break;
    const rows = found.slice(0, limits.rows);
    if (JSON.stringify(rows).length > limits.characters) {
      throw new InputError(`SQL: the answer is over ${withCommas(limits.characters)} characters; select less`);
    }
    // A query that is too deep for its plan to be written out still has its answer.
    const gameColumns = await gameColumnsOf(database, sql).catch(() => []);
    return { columns, rows, truncated: found.length > limits.rows, gameColumns };
  });
}

/** As many whole rows as the limits allow. */
export function guardedCsv(runs: readonly StoredRun[], sql: string, limits: QueryLimits): Promise<QueryFile> {
  return guarded(runs, sql, limits, async (database) => {
    const { columns, chunks } = await database.query(sql);
    let [csv, rows] = [csvOf([columns]), 0];
    for await (const chunk of chunks) {
      for (const row of chunk) {
        if (rows === limits.rows) return { csv, rows, cutBy: 'rows' };
        const line = csvLines([row]);
        if (csv.length + line.length > limits.characters) return { csv, rows, cutBy: 'characters' };
        csv += line;
        rows++;
      }
    }
    return { csv, rows, cutBy: null };
  });
}

export function schemaOf(runs: readonly StoredRun[]): Promise<TableSchema[]> {
  return withDatabase(runs, async (database) => {
    const tables: TableSchema[] = [];
    const all = (await database.rows('SHOW TABLES')).map(({ name }) => String(name));
    for (const table of new Set(['games', 'seats', 'entrants', 'runs', ...all])) {
      // An ENUM's type lists all its values.
      const sql = `SELECT column_name AS name, split_part(column_type, '(', 1) AS type FROM (DESCRIBE ${table})`;
      tables.push({ table, columns: (await database.rows(sql)) as { name: string; type: string }[] });
    }
    return tables;
  });
}
