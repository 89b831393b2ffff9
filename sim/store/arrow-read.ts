import { readFileSync } from 'node:fs';
import { type RecordBatch, RecordBatchReader } from 'apache-arrow';
import { RunError } from '../engine/errors.js';
import { type Batch, type Column, type ColumnLayout, layoutOf, seatColumn, typeOf } from '../plan/columns.js';
import type { Plan } from '../plan/plan.js';
import type { Part } from './parts.js';
import type { StoredRun } from './runs.js';

const MAGIC = 'ARROW1';

/** Reads a run's parts one at a time, so that memory does not grow with the run. */
export function* readBatches({ manifest, parts }: StoredRun): Generator<Batch> {
  for (const part of parts) yield readPart(manifest.plan, part);
}

/** Reads a part and checks all that later code relies on: its games, columns, lengths and codes. */
export function readPart(plan: Plan, part: Part): Batch {
  const damaged = (cause: string): RunError =>
    new RunError(`${part.file} is damaged (${cause}); play the run again with --seed ${plan.seed}`);

  const rows = decode(part.file);
  if (rows === undefined) throw damaged('it is cut short, or not an Arrow file');
  if (rows.numRows !== part.count || Number(rows.getChild('game')?.get(0)) !== part.first) {
    throw damaged('it does not hold the games in its name');
  }
  const entrantColumns = new Set(Array.from({ length: plan.seats }, (_, seat) => seatColumn('entrant', seat)));
  const columnOf = ({ name, categories, codes: unnamed }: ColumnLayout): [string, Column] => {
    const values: Column | undefined = rows.getChild(name)?.data[0].values;
    if (values === undefined || typeOf(values) === undefined || values.length < part.count) {
      throw damaged(`the column ${name} is missing or short`);
    }
    const column = values.subarray(0, part.count);
    const codes = entrantColumns.has(name) ? plan.entrants.length : (categories?.length ?? unnamed);
    if (codes !== undefined && !allBelow(column, codes)) throw damaged(`the column ${name} has an unknown code`);
    return [name, column];
  };
  return { first: part.first, count: part.count, columns: Object.fromEntries(layoutOf(plan).map(columnOf)) };
}

function decode(file: string): RecordBatch | undefined {
  const bytes = readFileSync(file);
  if (bytes.toString('latin1', bytes.length - MAGIC.length) !== MAGIC) return undefined;
  try {
    const batches = RecordBatchReader.from(bytes).readAll();
    return batches.length === 1 ? batches[0] : undefined;
  } catch {
    return undefined;
  }
}

function allBelow(column: Column, limit: number): boolean {
  for (let row = 0; row < column.length; row++) if (!(column[row] >= 0 && column[row] < limit)) return false;
  return true;
}
