import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DuckDBTypeId, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { InputError, RunError } from '../engine/errors.js';
import { systemCause } from '../plan/system-errors.js';
import { writeArrow } from './arrow-export.js';
import { asSpreadsheetText, FORMULA_START } from './csv.js';
import { type Database, withDatabase } from './database.js';
import type { StoredRun } from './runs.js';
import { wideGames } from './tables.js';
import { behindLinks, rename, unfinishedName } from './write-whole.js';

export type TableFormat = 'csv' | 'parquet' | 'arrow';

/** What one row of an export stands for. */
export type RowKind = 'games' | 'seats' | 'entrants';

/** Has `write` fill a file under another name and then renames it, so that a failure leaves what was there. */
async function replaceFile(file: string, write: (temporary: string) => Promise<void>): Promise<void> {
  const target = resolve(behindLinks(file));
  const temporary = unfinishedName(target);
  try {
    // This fails with a plainer cause than DuckDB would.
    writeFileSync(temporary, '');
    await write(temporary);
    rename(temporary, target);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    if (error instanceof RunError) throw error;
    // DuckDB names the temporary file, and then the system's cause.
    const cause = systemCause(error).replace(/^SQL: IO Error: .*\.tmp": (.)/, (_, initial) => initial.toLowerCase());
    throw new InputError(`cannot write ${file}: ${cause}`);
  }
}

/** Writes a page of text as `exportTable` writes a table. */
export const exportText = (file: string, text: string): Promise<void> =>
  replaceFile(file, async (temporary) => writeFileSync(temporary, text));

/**
 * Writes a run as one table, and gives the number of rows. It streams, so the run need not fit in memory.
 * If the signal stops it, it fails.
 */
export async function exportTable(
  run: StoredRun,
  kind: RowKind,
  format: TableFormat,
  file: string,
  signal?: AbortSignal,
): Promise<number> {
  const rows = `SELECT * EXCLUDE (run) FROM ${kind === 'games' ? wideGames(run) : kind}`;
  const write = async (database: Database, temporary: string): Promise<void> => {
    if (format === 'arrow') return writeArrow(await database.rawQuery(rows), temporary);
    const source = format === 'csv' ? await forSpreadsheets(database, rows) : rows;
    await database.rows(`COPY (${source}) TO ${quotedString(temporary)} (FORMAT ${format}, USE_TMP_FILE false)`);
  };
  await replaceFile(file, (temporary) => withDatabase([run], (database) => write(database, temporary), signal));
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
