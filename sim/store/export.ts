import { closeSync, existsSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DuckDBDataChunk, type DuckDBType, DuckDBTypeId, quotedIdentifier, quotedString } from '@duckdb/node-api';
import bindings from '@duckdb/node-bindings';
import {
  Bool,
  type Data,
  type DataType,
  Dictionary,
  Field,
  Float64,
  Int32,
  Int64,
  makeBuilder,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  Uint8,
  Uint16,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import { InputError, RunError } from '../base/errors.js';
import { systemCause } from '../base/system-errors.js';
import { asSpreadsheetText, FORMULA_START } from '../files/csv.js';
import { behindLinks, rename, unfinishedName } from '../files/writing.js';
import { arrowFile } from './arrow-write.js';
import { type Database, type RawQueryRows, withDatabase } from './database.js';
import { whyNoTable } from './recorded-tables.js';
import type { StoredRun } from './runs.js';
import { wideGames } from './tables.js';

type TableFormat = 'csv' | 'parquet' | 'arrow';

/** Has `write` fill a file under another name and then renames it, so that a failure leaves what was there. */
async function replaceFile<T>(file: string, write: (temporary: string) => Promise<T>): Promise<T> {
  const target = resolve(behindLinks(file));
  const temporary = unfinishedName(target);
  try {
    // This fails with a plainer cause than DuckDB would.
    writeFileSync(temporary, '');
    const result = await write(temporary);
    rename(temporary, target);
    return result;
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
 * Writes one of a run's SQL tables, and gives the number of rows. It streams, so the run need not fit in memory.
 * If the signal stops it, it fails.
 */
export async function exportTable(
  run: StoredRun,
  table: string,
  format: TableFormat,
  file: string,
  signal?: AbortSignal,
): Promise<number> {
  const lack = whyNoTable([run], table);
  if (lack !== undefined) throw new InputError(lack);
  const rows = `SELECT * EXCLUDE (run) FROM ${table === 'games' ? wideGames(run, 'wide') : quotedIdentifier(table)}`;
  const write = async (database: Database, temporary: string): Promise<number> => {
    if (format === 'arrow') return writeArrow(await database.rawQuery(rows), temporary);
    const source = format === 'csv' ? await forSpreadsheets(database, rows) : rows;
    const copy = `COPY (${source}) TO ${quotedString(temporary)} (FORMAT ${format}, USE_TMP_FILE false)`;
    return (await database.rows(copy))[0].Count as number;
  };
  return replaceFile(file, (temporary) => withDatabase([run], (database) => write(database, temporary), signal));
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

interface ArrowColumn {
  readonly type: DataType;
  read(chunk: DuckDBDataChunk): Data;
}

/** Numbers, codes and the bitmap of nulls have the same bytes in DuckDB as in Arrow, so they are copied whole. */
function copied(column: number, type: DataType, width: number, dictionary?: unknown): ArrowColumn {
  const read = ({ chunk, rowCount: length }: DuckDBDataChunk): Data => {
    const vector = bindings.data_chunk_get_vector(chunk, column);
    const data = new type.ArrayType(new Uint8Array(bindings.vector_get_data(vector, length * width)).buffer);
    const validity = bindings.vector_get_validity(vector, 8 * Math.ceil(length / 64));
    return makeData({ type, length, data, nullBitmap: validity && new Uint8Array(validity), dictionary } as never);
  };
  return { type, read };
}

function built(column: number, type: DataType, convert: (value: unknown) => unknown): ArrowColumn {
  const read = (chunk: DuckDBDataChunk): Data => {
    const builder = makeBuilder({ type, nullValues: [null] });
    for (const value of chunk.getColumnValues(column)) builder.append(value === null ? null : convert(value));
    return builder.finish().flush();
  };
  return { type, read };
}

function arrowColumn(type: DuckDBType, column: number): ArrowColumn {
  switch (type.typeId) {
    case DuckDBTypeId.INTEGER:
      return copied(column, new Int32(), 4);
    case DuckDBTypeId.BIGINT:
      return copied(column, new Int64(), 8);
    case DuckDBTypeId.DOUBLE:
      return copied(column, new Float64(), 8);
    case DuckDBTypeId.ENUM: {
      const codes = type.internalTypeId === DuckDBTypeId.UTINYINT ? new Uint8() : new Uint16();
      // One id and one dictionary for every batch, or the writer would stop at the second.
      const texts = vectorFromArray([...type.values], new Utf8());
      return copied(column, new Dictionary(new Utf8(), codes, column), codes.bitWidth / 8, texts);
    }
    case DuckDBTypeId.BOOLEAN:
      return built(column, new Bool(), Boolean);
    case DuckDBTypeId.DECIMAL:
      return built(column, new Float64(), (value) => Number(String(value)));
    default:
      return built(column, new Utf8(), String);
  }
}

/** Streams an answer into one Arrow IPC file, and gives the number of rows. */
async function writeArrow({ columns, types, chunks }: RawQueryRows, file: string): Promise<number> {
  let count = 0;
  const readers = types.map(arrowColumn);
  const schema = new Schema(readers.map(({ type }, column) => new Field(columns[column], type, true)));
  const handle = openSync(file, 'w');
  const pieces: Uint8Array[] = [];
  const flush = (): void => writeFileSync(handle, Buffer.concat(pieces.splice(0)));
  try {
    const writer = arrowFile(schema, (bytes) => pieces.push(bytes));
    for await (const chunk of chunks) {
      const children = readers.map(({ read }) => read(chunk));
      const rows = makeData({ type: new Struct(schema.fields), length: chunk.rowCount, children });
      writer.write(new RecordBatch(schema, rows));
      count += chunk.rowCount;
      flush();
    }
    writer.close();
    flush();
    return count;
  } finally {
    closeSync(handle);
  }
}
