// The SQL tables of some runs, and the scan that streams their Arrow files into DuckDB.

import * as duckdb from '@duckdb/node-api';
import bindings from '@duckdb/node-bindings';
import { messageOf } from '../base/errors.js';
import { groupBy } from '../base/key-paths.js';
import type { Entrant } from '../plan/plan.js';
import { stretchOf } from '../plan/shard.js';
import { type Column, computed, type Relation, type SqlColumn, type View } from '../results/columns.js';
import { recordedAmong } from '../results/recorded.js';
import { sqlTablesOf } from '../results/tables.js';
import { readBatches } from './arrow-read.js';
import { CHUNK_ROWS, recordedTablesOf } from './recorded-tables.js';
import type { StoredRun } from './runs.js';

/** The statements that define every table that any of the runs has. A column that a run lacks is NULL in its rows. */
export function tableDefinitions(runs: readonly StoredRun[]): string[] {
  const union = (queries: readonly string[]): string => queries.map((sql) => `(${sql})`).join(' UNION ALL BY NAME ');
  const all = runs.flatMap((run) => [
    ...[...sqlTablesOf(run.manifest).views].map(([name, view]) => ({ name, sql: viewRows(run, view) })),
    ...recordedTablesOf(run).map((name) => ({ name, sql: recordedViewRows(run, name) })),
  ]);
  const views = [...groupBy(all, ({ name }) => name)];
  return [
    `CREATE TABLE runs AS ${union(runs.map(runRow))}`,
    `CREATE TABLE entrants AS ${union(runs.map(entrantRows))}`,
    ...views.map(([name, each]) => `CREATE VIEW ${name} AS ${union(each.map(({ sql }) => sql))}`),
  ];
}

/** A subquery: one run's `games`, with every seat's columns beside each game, and by default its titles' too. */
export const wideGames = (run: StoredRun, view: 'wide' | 'widest' = 'widest'): string =>
  `(${viewRows(run, sqlTablesOf(run.manifest)[view])})`;

function viewRows({ id }: StoredRun, { select, from, where }: View): string {
  const rows = `SELECT ${literal(id)} AS run, ${select} FROM stored_rows(${literal(id)}, '${from}')`;
  return where === undefined ? rows : `${rows} WHERE ${where}`;
}

const recordedViewRows = ({ id }: StoredRun, table: string): string =>
  `SELECT ${literal(id)} AS run, * FROM recorded_rows(${literal(id)}, '${table}')`;

type Literal = string | number | boolean | undefined;

function literal(value: Literal): string {
  if (value === undefined) return 'NULL';
  return typeof value === 'string' ? duckdb.quotedString(value) : String(value);
}

function rowsTable(rows: readonly Readonly<Record<string, Literal>>[]): string {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const values = rows.map(
    (row) => `(${names.map((name) => literal(Object.hasOwn(row, name) ? row[name] : undefined)).join(', ')})`,
  );
  return `SELECT * FROM (VALUES ${values.join(', ')}) AS listed(${names.map(duckdb.quotedIdentifier).join(', ')})`;
}

function runRow({ id, games, complete, manifest: { name, created, plan } }: StoredRun): string {
  const { game, mode, seed, seats } = plan;
  const [rule_changes, rules] = [JSON.stringify(plan.ruleChanges), JSON.stringify(plan.rules)];
  const recorded = recordedAmong(plan, { first: stretchOf(plan).from, count: games });
  const row = { run: id, name, created, game, mode, games, complete, seed, seats, rule_changes, rules, recorded };
  const casts =
    'name::VARCHAR AS name, created::TIMESTAMP AS created, rule_changes::JSON AS rule_changes, rules::JSON AS rules';
  return `SELECT * REPLACE (${casts}) FROM (${rowsTable([row])})`;
}

/** A team's stats are its members' means, and it has a trait only if they all share it. */
function sharedStats({ members }: Entrant): Record<string, Literal> {
  const { name: _name, ...first } = members[0];
  const entries = Object.entries(first).map(([key, value]) => {
    if (members.every((member) => member[key] === value)) return [key, value];
    const total = members.reduce((sum, member) => sum + Number(member[key]), 0);
    return [key, typeof value === 'number' ? total / members.length : undefined];
  });
  return Object.fromEntries(entries);
}

function entrantRows({ id, manifest: { plan } }: StoredRun): string {
  const rows = plan.entrants.map((entrant, position) => {
    const { label, name, build, strategy, against } = entrant;
    const own = { run: id, entrant: label, position, name, build, strategy, against };
    return { ...own, ...sharedStats(entrant), ...own, members: JSON.stringify(entrant.members) };
  });
  return `SELECT * REPLACE (members::JSON AS members) FROM (${rowsTable(rows)})`;
}

const SQL_TYPES = { BOOLEAN: duckdb.BOOLEAN, INTEGER: duckdb.INTEGER, BIGINT: duckdb.BIGINT, DOUBLE: duckdb.DOUBLE };

/** The first column of every relation. */
const GAME: SqlColumn = { name: 'game', type: 'BIGINT', values: (all) => computed(all, (row) => all.first + row) };

interface Target extends Relation {
  readonly run: StoredRun;
}

/** Some rows of the columns asked for, laid out as DuckDB holds them. */
interface Slice {
  readonly columns: readonly ArrayBufferView<ArrayBuffer>[];
  readonly rows: number;
  readonly start: number;
  readonly count: number;
}

/** DuckDB copies bytes unchecked, so each array has to be of exactly its column's width. */
function inDuckLayout({ type }: SqlColumn, values: Column): ArrayBufferView<ArrayBuffer> {
  if (type === 'DOUBLE') return new Float64Array(values);
  if (type === 'INTEGER') return new Int32Array(values);
  if (type !== 'BIGINT')
    return type === 'BOOLEAN' || type.length < 2 ** 8 ? new Uint8Array(values) : new Uint16Array(values);
  const halves = new Uint32Array(2 * values.length);
  for (let row = 0; row < values.length; row++) {
    halves[2 * row] = values[row];
    halves[2 * row + 1] = values[row] / 2 ** 32;
  }
  return halves;
}

function* slices({ run, passes }: Target, wanted: readonly SqlColumn[]): Generator<Slice> {
  for (const batch of readBatches(run)) {
    for (let pass = 0; pass < passes; pass++) {
      const columns = wanted.map((column) => inDuckLayout(column, column.values(batch, pass)));
      for (let start = 0; start < batch.count; start += CHUNK_ROWS) {
        yield { columns, rows: batch.count, start, count: Math.min(CHUNK_ROWS, batch.count - start) };
      }
    }
  }
}

function fill(output: duckdb.DuckDBDataChunk, slice: Slice | undefined): void {
  output.rowCount = slice?.count ?? 0;
  slice?.columns.forEach((values, column) => {
    const { buffer, byteLength } = values;
    const width = byteLength / slice.rows;
    const vector = bindings.data_chunk_get_vector(output.chunk, column);
    bindings.copy_data_to_vector(vector, 0, buffer, slice.start * width, slice.count * width);
    if (values instanceof Float64Array) markNulls(vector, values.subarray(slice.start, slice.start + slice.count));
  });
}

/** A measure with no value is stored as NaN. */
function markNulls(vector: bindings.Vector, values: Float64Array): void {
  if (!values.includes(NaN)) return;
  const valid = new Uint8Array(8 * Math.ceil(values.length / 64));
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) valid[row >> 3] |= 1 << (row & 7);
  bindings.vector_ensure_validity_writable(vector);
  bindings.copy_data_to_vector_validity(vector, 0, valid.buffer, 0, valid.length);
}

/**
 * `stored_rows(run, table)` streams a run's Arrow files into DuckDB, which has no reader for them. A table
 * function escapes DuckDB's own limits on files, so it takes only the ids of the runs given here, never a path.
 */
export function storedRows(
  runs: readonly StoredRun[],
  signal: AbortSignal | undefined,
  onFailure: (error: unknown) => void,
): duckdb.DuckDBTableFunction {
  return duckdb.DuckDBTableFunction.create({
    name: 'stored_rows',
    parameterTypes: [duckdb.VARCHAR, duckdb.VARCHAR],
    supportsProjectionPushdown: true,
    bindFunction(info) {
      const run = runs.find(({ id }) => id === info.getParameter(0));
      const relation = run && sqlTablesOf(run.manifest).relations.get(String(info.getParameter(1)))?.();
      if (run === undefined || relation === undefined) return info.setError('there is no such run or table');
      const columns = [GAME, ...relation.columns];
      for (const { name, type } of columns) {
        info.addResultColumn(name, typeof type === 'string' ? SQL_TYPES[type] : duckdb.ENUM(type));
      }
      info.setCardinality(run.games * relation.passes, true);
      info.setBindData({ run, passes: relation.passes, columns } satisfies Target);
    },
    initFunction(info) {
      const target = info.bindData as Target;
      // For count(*), DuckDB may ask for a row id that it will never read.
      const wanted = info.getColumnIndexes().map((index) => target.columns[index] ?? GAME);
      info.setInitData(slices(target, wanted));
    },
    mainFunction(info, output) {
      try {
        signal?.throwIfAborted();
        fill(output, (info.initData as Generator<Slice>).next().value);
      } catch (error) {
        onFailure(error);
        info.setError(messageOf(error));
      }
    },
  });
}
