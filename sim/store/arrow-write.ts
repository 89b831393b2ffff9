import {
  AsyncByteQueue,
  type Data,
  Dictionary,
  Field,
  Float64,
  Int16,
  Int32,
  Int64,
  Message,
  makeData,
  RecordBatch,
  RecordBatchFileWriter,
  Schema,
  Struct,
  Uint8,
  Uint32,
  Utf8,
  Vector,
} from 'apache-arrow';
import type { Plan } from '../plan/plan.js';
import { type Batch, type Column, typeOf } from '../results/columns.js';
import { type ColumnLayout, layoutOf } from '../results/tables.js';
import { digestOfPlan, PLAN_DIGEST_KEY, RECORDED_KEY } from './parts.js';

const ARROW_TYPES = { uint8: new Uint8(), int16: new Int16(), int32: new Int32(), float64: new Float64() };

function textVector(texts: readonly string[]): Vector<Utf8> {
  const ends = texts.map((_, index) => Buffer.byteLength(texts.slice(0, index + 1).join('')));
  const valueOffsets = Int32Array.from([0, ...ends]);
  const data = new TextEncoder().encode(texts.join(''));
  return new Vector([makeData({ type: new Utf8(), length: texts.length, valueOffsets, data })]);
}

function countFrom(first: number, count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let row = 0; row < count; row++) numbers[row] = first + row;
  return numbers;
}

/** Hands on what Arrow writes as it comes, which spares copying the columns into one more buffer. */
class ByteSink extends AsyncByteQueue {
  constructor(override readonly write: (bytes: Uint8Array) => void) {
    super();
  }
}

/** Arrow's own file writer leaves out the leading schema message, which readers that stream a file need. */
class FileWriter extends RecordBatchFileWriter {
  protected override _writeSchema(schema: Schema): this {
    return super._writeSchema(schema)._writeMessage(Message.from(schema));
  }
}

/** Starts an Arrow IPC file, whose bytes go to `write`. Closing the writer ends the file. */
export const arrowFile = (schema: Schema, write: (bytes: Uint8Array) => void): RecordBatchFileWriter =>
  new FileWriter().reset(new ByteSink(write), schema);

/** Turns a plan's batches into Arrow IPC files, uncompressed. */
export class PartEncoder {
  private readonly layout: readonly ColumnLayout[];
  private readonly dictionaries: readonly (Vector<Utf8> | undefined)[];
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
    const columns = this.layout.map(({ name }, id) => this.column(batch.columns[name], id));
    const children = [this.gameNumbers(batch), ...columns];
    const names = ['game', ...this.layout.map(({ name }) => name)];
    const fields = children.map(({ type }, index) => new Field(names[index], type, false));
    const rows = makeData({ type: new Struct(fields), length: batch.count, children });
    const schema = new Schema(fields, this.metadata);
    const recorded = batch.recorded && new Map([[RECORDED_KEY, JSON.stringify(batch.recorded)]]);
    const pieces: Uint8Array[] = [];
    arrowFile(schema, (bytes) => pieces.push(bytes)).writeAll([new RecordBatch(schema, rows, recorded)]);
    return pieces;
  }

  private column(data: Column, id: number): Data {
    const dictionary = this.dictionaries[id];
    const { length } = data;
    if (dictionary === undefined)
      return makeData({ type: ARROW_TYPES[typeOf(data)] as Int32, length, data: data as never });
    // Fixed ids: Arrow's automatic ones would give each part a different schema.
    return makeData({ type: new Dictionary(new Utf8(), new Uint8(), id), length, data: data as never, dictionary });
  }

  private gameNumbers({ first, count }: Batch): Data {
    if (!this.wideGameNumbers) return makeData({ type: new Uint32(), data: countFrom(first, count) });
    const data = BigInt64Array.from({ length: count }, (_, row) => BigInt(first + row));
    return makeData({ type: new Int64(), data });
  }
}
