import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type DuckDBConnection,
  type DuckDBDataChunk,
  DuckDBDecimalValue,
  DuckDBInstance,
  type DuckDBResult,
  type DuckDBType,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
  StatementType,
} from '@duckdb/node-api';
import { InputError, messageOf, orNothing, RunError } from '../base/errors.js';
import { placeAfter, withPlace } from '../base/text-place.js';
import { recordedRows, whyNoTable } from './recorded-tables.js';
import type { StoredRun } from './runs.js';
import { storedRows, tableDefinitions } from './tables.js';

export interface QueryRows {
  readonly columns: readonly string[];
  /** The rows, a few thousand at a time, so that an answer need not fit in memory. */
  readonly chunks: AsyncIterable<Json[][]>;
}

/** An answer as DuckDB holds it, for copying in bulk. */
export interface RawQueryRows {
  readonly columns: readonly string[];
  readonly types: readonly DuckDBType[];
  readonly chunks: AsyncIterable<DuckDBDataChunk>;
}

/** DuckDB's own JSON turns `count(*)` into a string. Only numbers too big to be exact stay strings here. */
const withPlainNumbers: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  const decimal = value instanceof DuckDBDecimalValue ? Number(String(value)) : NaN;
  return Math.abs(decimal) <= Number.MAX_SAFE_INTEGER ? decimal : JsonDuckDBValueConverter(value, type, converter);
};

/**
 * An in-memory DuckDB whose tables read some runs' Arrow files in place. No statement or result may be left to the
 * collector: freeing one waits, on this thread, for the query under way, whose scan is waiting for this thread.
 */
export class Database {
  /** What stopped the last scan, which DuckDB passes on only as text. */
  private scanFailure: unknown;
  /** The last answer, which its reader may never finish. */
  private streaming: DuckDBResult | undefined;

  private constructor(
    private readonly instance: DuckDBInstance,
    private readonly connection: DuckDBConnection,
    private readonly runs: readonly StoredRun[],
  ) {}

  /** The signal stops any scan of the runs' games. */
  static async open(runs: readonly StoredRun[], signal?: AbortSignal): Promise<Database> {
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      // By default, large sorts spill into the current folder.
      temp_directory: join(tmpdir(), `balancelab-${process.pid}`),
    });
    const connection = await instance.connect();
    const database = new Database(instance, connection, runs);
    try {
      for (const scanOf of [storedRows, recordedRows]) {
        const scan = scanOf(runs, signal, (error) => {
          database.scanFailure = error;
        });
        connection.registerTableFunction(scan);
        scan.destroySync();
      }
      for (const statement of tableDefinitions(runs)) (await connection.run(statement)).closeSync();
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /**
   * From now on no statement can touch a file, change a setting, or use more than this time and memory. Errors say
   * where in the statement they are.
   */
  async lockDown({ seconds, megabytes }: { seconds: number; megabytes: number }): Promise<void> {
    const settings = [
      `memory_limit = '${megabytes}MB'`,
      `max_execution_time = ${seconds * 1000}`,
      "temp_directory = ''",
      'enable_external_access = false',
      'errors_as_json = true',
      'lock_configuration = true',
    ];
    for (const setting of settings) (await this.connection.run(`SET ${setting}`)).closeSync();
  }

  /** Refuses all but one SELECT, without running it. */
  async checkIsSelect(sql: string): Promise<void> {
    const statements = await this.explaining(sql, this.connection.extractStatements(sql));
    if (statements.count !== 1) throw new InputError('SQL: give one statement at a time');
    const prepared = await this.explaining(sql, statements.prepare(0));
    const { statementType } = prepared;
    prepared.destroySync();
    if (statementType !== StatementType.SELECT) throw new InputError('SQL: only SELECT is allowed here');
  }

  /** What a query would give, without running it. */
  async columnsOf(sql: string): Promise<Omit<RawQueryRows, 'chunks'>> {
    const { columns, types } = await this.rawQuery(`FROM (${sql}) LIMIT 0`);
    return { columns, types };
  }

  /** It ends the answer before. */
  async rawQuery(sql: string): Promise<RawQueryRows> {
    this.streaming?.closeSync();
    this.scanFailure = undefined;
    const result = await this.explaining(sql, this.connection.stream(sql));
    this.streaming = result;
    const next = async (): Promise<DuckDBDataChunk | undefined> => {
      const chunk = await this.explaining(sql, result.fetchChunk());
      if (this.scanFailure !== undefined) throw new RunError(messageOf(this.scanFailure));
      return chunk?.rowCount ? chunk : undefined;
    };
    async function* chunks(): AsyncGenerator<DuckDBDataChunk> {
      for (let chunk = await next(); chunk !== undefined; chunk = await next()) yield chunk;
    }
    return { columns: result.deduplicatedColumnNames(), types: result.columnTypes(), chunks: chunks() };
  }

  async query(sql: string): Promise<QueryRows> {
    const raw = await this.rawQuery(sql);
    async function* chunks(): AsyncGenerator<Json[][]> {
      for await (const chunk of raw.chunks) yield chunk.convertRows(withPlainNumbers);
    }
    return { columns: raw.columns, chunks: chunks() };
  }

  /** A whole answer, as an object for each row. */
  async rows(sql: string): Promise<Record<string, Json>[]> {
    const { columns, chunks } = await this.query(sql);
    const rows: Record<string, Json>[] = [];
    for await (const chunk of chunks) rows.push(...chunk.map((row) => rowObject(columns, row)));
    return rows;
  }

  close(): void {
    this.streaming?.closeSync();
    this.connection.closeSync();
    this.instance.closeSync();
  }

  private async explaining<T>(sql: string, work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (this.scanFailure !== undefined) throw new RunError(messageOf(this.scanFailure));
      const { message, bytes } = reportOf(error);
      const [, missing = ''] = /Table with name "?(\w+)"? does not exist/.exec(message) ?? [];
      const cause = `SQL: ${whyNoTable(this.runs, missing) ?? causeOf(message)}`;
      throw new InputError(bytes === undefined ? cause : placed(cause, sql, bytes));
    }
  }
}

type Bytes = readonly [start: number, count: number];

/** An error's message, and its place if it came as JSON and has one. */
function reportOf(error: unknown): { message: string; bytes?: Bytes | undefined } {
  const text = messageOf(error);
  const [, json = ''] = /^(?:[\w ]+: )*(\{"exception_type".*)$/s.exec(text) ?? [];
  const report = orNothing((): Record<string, string> => JSON.parse(json));
  if (report === undefined) return { message: text };
  const bytes = orNothing((): Bytes => JSON.parse(report.location));
  return { message: `${report.exception_type} Error: ${report.exception_message}`, bytes };
}

function placed(cause: string, sql: string, [start, count]: Bytes): string {
  const bytes = Buffer.from(sql);
  if (start > bytes.length) return cause;
  return withPlace(cause, placeAfter(bytes.toString('utf8', 0, start), bytes.toString('utf8', start, start + count)));
}

function causeOf(message: string): string {
  // What follows the first paragraph repeats the query with a pointer under it.
  const [cause] = message.replace('Failed to extract statements: ', '').split('\n\n');
  // A write that failed on another thread comes wrapped in JSON.
  const [, inner] = /^IO Error: Async write failed .*"exception_message":("(?:[^"\\]|\\.)*")/.exec(cause) ?? [];
  return (inner === undefined ? cause : `IO Error: ${JSON.parse(inner)}`).replace(/\s+/g, ' ');
}

/** Runs some work with a database of its own. */
export async function withDatabase<T>(
  runs: readonly StoredRun[],
  work: (database: Database) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const database = await Database.open(runs, signal);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

export function rowObject(columns: readonly string[], row: readonly Json[]): Record<string, Json> {
  return Object.fromEntries(columns.map((name, index) => [name, row[index]]));
}
