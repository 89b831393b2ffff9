import { InputError } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import { withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';

interface QueryLimits {
  readonly seconds: number;
  readonly megabytes: number;
  readonly rows: number;
  /** The size of the answer, as JSON. */
  readonly characters: number;
}

export interface QueryAnswer {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
  /** Whether there were more rows than the limit. */
  readonly truncated: boolean;
}

export interface TableSchema {
  readonly table: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
}

/** Answers SQL that we do not trust: one SELECT, in a locked database that lasts for this query alone. */
export function guardedQuery(runs: readonly StoredRun[], sql: string, limits: QueryLimits): Promise<QueryAnswer> {
  if (sql.replaceAll(';', '').trim() === '') throw new InputError('the query is empty');
  return withDatabase(runs, async (database) => {
    await database.lockDown(limits);
    await database.checkIsSelect(sql);
    const { columns, chunks } = await database.query(sql);
    const found: unknown[][] = [];
    for await (const chunk of chunks) if (found.push(...chunk) > limits.rows) break;
    const rows = found.slice(0, limits.rows);
    if (JSON.stringify(rows).length > limits.characters) {
      throw new InputError(`SQL: the answer is over ${withCommas(limits.characters)} characters; select less`);
    }
    return { columns, rows, truncated: found.length > limits.rows };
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
