import { closeSync, openSync, writeFileSync } from 'node:fs';
import { type DuckDBDataChunk, type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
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
import { arrowFile } from './arrow-write.js';
import type { RawAnswer } from './database.js';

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

/** Streams an answer into one Arrow IPC file. */
export async function writeArrow({ columns, types, chunks }: RawAnswer, file: string): Promise<void> {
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
      flush();
    }
    writer.close();
    flush();
  } finally {
    closeSync(handle);
  }
}
