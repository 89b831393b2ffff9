import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  type DuckDBDataChunk,
  DuckDBTableFunction,
  type DuckDBType,
  ENUM,
  INTEGER,
  VARCHAR,
} from '@duckdb/node-api';
import bindings from '@duckdb/node-bindings';
import { messageOf } from '../base/errors.js';
import type { Column } from '../results/columns.js';
import { readBatches } from './arrow-read.js';
import { gamesRelation, type Relation, type SqlColumn, seatsRelation, wideRelation } from './relations.js';
import type { StoredRun } from './runs.js';
import { holdersRelation } from './tables.js';

/** The most rows that DuckDB takes at once. */
const CHUNK_ROWS = 2048;

const SQL_TYPES = { BOOLEAN, INTEGER, BIGINT, DOUBLE };
const RELATIONS = new Map([
  ['games', gamesRelation],
  ['seats', seatsRelation],
  ['holders', holdersRelation],
  ['wide', wideRelation],
]);

interface Target {
  readonly run: StoredRun;
  readonly relation: Relation;
}

/** Some rows of the columns asked for, laid out as DuckDB holds them. */
interface Slice {
  readonly columns: readonly ArrayBufferView<ArrayBuffer>[];
  readonly rows: number;
  readonly start: number;
  readonly count: number;
}

function duckType({ type }: SqlColumn): DuckDBType {
  return typeof type === 'string' ? SQL_TYPES[type] : ENUM(type);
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

function* slices({ run, relation }: Target, wanted: readonly SqlColumn[]): Generator<Slice> {
  for (const batch of readBatches(run)) {
    for (let seat = 0; seat < relation.passes; seat++) {
      const columns = wanted.map((column) => inDuckLayout(column, column.values(batch, seat)));
      for (let start = 0; start < batch.count; start += CHUNK_ROWS) {
        yield { columns, rows: batch.count, start, count: Math.min(CHUNK_ROWS, batch.count - start) };
      }
    }
  }
}

function fill(output: DuckDBDataChunk, slice: Slice | undefined): void {
  output.rowCount = slice?.count ?? 0;
  slice?.columns.forEach(({ buffer, byteLength }, column) => {
    const width = byteLength / slice.rows;
    const vector = bindings.data_chunk_get_vector(output.chunk, column);
    bindings.copy_data_to_vector(vector, 0, buffer, slice.start * width, slice.count * width);
  });
}

/**
 * `stored_rows(run, table)` streams a run's Arrow files into DuckDB, which has no reader for them. A table
 * function escapes DuckDB's own limits on files, so it takes only the ids of the runs given here, never a path.
 */
export function storedRows(
  runs: readonly StoredRun[],
  signal: AbortSignal | undefined,
  onFailure: (error: unknown) => void,
): DuckDBTableFunction {
  return DuckDBTableFunction.create({
    name: 'stored_rows',
    parameterTypes: [VARCHAR, VARCHAR],
    supportsProjectionPushdown: true,
    bindFunction(info) {
      const run = runs.find(({ id }) => id === info.getParameter(0));
      const relation = run && RELATIONS.get(String(info.getParameter(1)))?.(run);
      if (run === undefined || relation === undefined) return info.setError('there is no such run or table');
      for (const column of relation.columns) info.addResultColumn(column.name, duckType(column));
      info.setCardinality(run.games * relation.passes, true);
      info.setBindData({ run, relation } satisfies Target);
    },
    initFunction(info) {
      const target = info.bindData as Target;
      // For count(*), DuckDB may ask for a row id that it will never read.
      const wanted = info
        .getColumnIndexes()
        .map((index) => target.relation.columns[index] ?? target.relation.columns[0]);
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
