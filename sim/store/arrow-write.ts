import * as arrow from 'apache-arrow';
import type { Plan } from '../plan/plan.js';
import { type Batch, type Column, typeOf } from '../results/columns.js';
import { type ColumnLayout, layoutOf } from '../results/tables.js';
import { digestOfPlan, PLAN_DIGEST_KEY } from './parts.js';

const ARROW_TYPES = {
  uint8: new arrow.Uint8(),
  int16: new arrow.Int16(),
  int32: new arrow.Int32(),
  float64: new arrow.Float64(),
};

function textVector(texts: readonly string[]): arrow.Vector<arrow.Utf8> {
  const ends = texts.map((_, index) => Buffer.byteLength(texts.slice(0, index + 1).join('')));
  const valueOffsets = Int32Array.from([0, ...ends]);
  const data = new TextEncoder().encode(texts.join(''));
  return new arrow.Vector([arrow.makeData({ type: new arrow.Utf8(), length: texts.length, valueOffsets, data })]);
}

function countFrom(first: number, count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let row = 0; row < count; row++) numbers[row] = first + row;
  return numbers;
}

/** Hands on what Arrow writes as it comes, which spares copying the columns into one more buffer. */
class Outlet extends arrow.AsyncByteQueue {
  constructor(override readonly write: (bytes: Uint8Array) => void) {
    super();
  }
}

/** Arrow's own file writer leaves out the leading schema message, which readers that stream a file need. */
class FileWriter extends arrow.RecordBatchFileWriter {
  protected override _writeSchema(schema: arrow.Schema): this {
    return super._writeSchema(schema)._writeMessage(arrow.Message.from(schema));
  }
}

/** Starts an Arrow IPC file, whose bytes go to `write`. Closing the writer ends the file. */
export const arrowFile = (schema: arrow.Schema, write: (bytes: Uint8Array) => void): arrow.RecordBatchFileWriter =>
  new FileWriter().reset(new Outlet(write), schema);

/** Turns a plan's batches into Arrow IPC files, uncompressed. */
export class PartEncoder {
  private readonly layout: readonly ColumnLayout[];
  private readonly dictionaries: readonly (arrow.Vector<arrow.Utf8> | undefined)[];
  private readonly wideGameNumbers: boolean;
  private readonly metadata: Map<string, string>;

  constructor(plan: Plan) {
    this.layout = layoutOf(plan);
    this.dictionaries = this.layout.map(({ categories }) => categories && textVector(categories));
    this.wideGameNumbers = plan.games > 2 ** 32;
    this.metadata = new Map([[PLAN_DIGEST_KEY, digestOfPlan(plan)]]);
  }

  /** The file's bytes, in pieces that share the batch's memory. */
  encode(batch: Batch): Uint8Array[] {
    const children = [
      this.gameNumbers(batch),
      ...this.layout.map(({ name }, id) => this.column(batch.columns[name], id)),
    ];
    const names = ['game', ...this.layout.map(({ name }) => name)];
    const fields = children.map(({ type }, index) => new arrow.Field(names[index], type, false));
    const rows = arrow.makeData({ type: new arrow.Struct(fields), length: batch.count, children });
    const schema = new arrow.Schema(fields, this.metadata);
    const pieces: Uint8Array[] = [];
    arrowFile(schema, (bytes) => pieces.push(bytes)).writeAll([new arrow.RecordBatch(schema, rows)]);
    return pieces;
  }

  private column(data: Column, id: number): arrow.Data {
    const dictionary = this.dictionaries[id];
    const { length } = data;
    if (dictionary === undefined)
      return arrow.makeData({ type: ARROW_TYPES[typeOf(data)] as arrow.Int32, length, data: data as never });
    // Fixed ids: Arrow's automatic ones would give each part a different schema.
    return arrow.makeData({
      type: new arrow.Dictionary(new arrow.Utf8(), new arrow.Uint8(), id),
      length,
      data: data as never,
      dictionary,
    });
  }

  private gameNumbers({ first, count }: Batch): arrow.Data {
    if (this.wideGameNumbers) {
      return arrow.makeData({
        type: new arrow.Int64(),
        data: BigInt64Array.from({ length: count }, (_, row) => BigInt(first + row)),
      });
    }
    return arrow.makeData({ type: new arrow.Uint32(), data: countFrom(first, count) });
  }
}
