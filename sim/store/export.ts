import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DuckDBTypeId, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { InputError, RunError } from '../engine/errors.js';
import { systemCause } from '../plan/system-errors.js';
import { writeArrow } from './arrow-export.js';
import { asSpreadsheetText, FORMULA_START } from './csv.js';
import { type Database, withDatabase } from './database.js';
import type { StoredRun } from './runs.js';
import { wideGames } from './tables.js';

export type TableFormat = 'csv' | 'parquet' | 'arrow';

/** What one row of an export stands for. */
export type RowKind = 'games' | 'seats' | 'entrants';

/** Has `write` fill a file under another name and then renames it, so that a failure leaves what was there. */
export async function replaceFile(file: string, write: (temporary: string) => Promise<void> | void): Promise<void> {
  const temporary = `${resolve(file)}.${process.pid}.tmp`;
  const refusal = (error: unknown): InputError => new InputError(`cannot write ${file}: ${systemCause(error)}`);
  try {
    writeFileSync(temporary, '');
  } catch (error) {
    throw refusal(error);
  }
  try {
    await write(temporary);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error instanceof RunError ? error : refusal(error);
  }
}

/** Writes a run as one table, and gives the number of rows. It streams, so the run need not fit in memory. */
export async function exportTable(run: StoredRun, kind: RowKind, format: TableFormat, file: string): Promise<number> {
  const rows = `SELECT * EXCLUDE (run) FROM ${kind === 'games' ? wideGames(run) : kind}`;
  await replaceFile(file, (temporary) =>
    withDatabase([run], async (database) => {
      if (format === 'arrow') return writeArrow(await database.rawQuery(rows), temporary);
      const source = format === 'csv' ? await forSpreadsheets(database, rows) : rows;
      await database.rows(`COPY (${source}) TO ${quotedString(temporary)} (FORMAT ${format}, USE_TMP_FILE false)`);
    }),
  );
  const { seats, entrants } = run.manifest.plan;
  return { games: run.games, seats: run.games * seats, entrants: entrants.length }[kind];
}

async function forSpreadsheets(database: Database, rows: string): Promise<string> {
  const { columns, types } = await database.columnsOf(rows);
  const fields = types.map((type, index) => {
    const column = quotedIdentifier(columns[index]);
    const risky =
      type.typeId === DuckDBTypeId.ENUM
        ? type.values.some((text) => FORMULA_START.test(text))
        : type.typeId === DuckDBTypeId.VARCHAR;
    const guarded = `regexp_replace(${column}::VARCHAR, ${quotedString(FORMULA_START.source)}, '''\\0')`;
    return `${risky ? guarded : column} AS ${quotedIdentifier(asSpreadsheetText(columns[index]))}`;
  });
  return `SELECT ${fields.join(', ')} FROM (${rows})`;
}
