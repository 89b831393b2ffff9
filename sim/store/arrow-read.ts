import { readFileSync } from 'node:fs';
import { RecordBatchReader } from 'apache-arrow';
import { orNothing, RunError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';
import type { Plan } from '../plan/plan.js';
import { type Batch, type Column, holdsCodes, typeOf } from '../results/columns.js';
import { areRecordedGames, withAny } from '../results/recorded.js';
import { type ColumnLayout, layoutOf } from '../results/tables.js';
import {
  ARROW_MAGIC,
  CUT_SHORT,
  checksumOf,
  DamagedPart,
  digestOfPlan,
  type Part,
  PLAN_DIGEST_KEY,
  RECORDED_KEY,
} from './parts.js';
import type { StoredRun } from './runs.js';

/** Reads a run's parts one at a time, so that memory does not grow with the run. */
export function* readBatches({ manifest, parts }: StoredRun): Generator<Batch> {
  for (const part of parts) yield readPart(manifest.plan, part);
}

/** Reads a part and checks all that later code relies on: its checksum, plan, games, columns, lengths and codes. */
export function readPart(plan: Plan, part: Part): Batch {
  const damaged = (fault: string): RunError => new DamagedPart(part, fault);
  // Such a part is as it was written, so making it again from the manifest would lose the sounder of the two.
  const misfit = (fault: string): RunError =>
    new RunError(`${part.file} does not fit its run's manifest (${fault}); one of the two has been changed`);

  const bytes = checkedBytes(part);
  const batches = orNothing(() => RecordBatchReader.from(bytes).readAll());
  if (batches?.length !== 1) throw damaged(CUT_SHORT);
  const [rows] = batches;
  if (rows.numRows !== part.count || Number(rows.getChild('game')?.get(0)) !== part.first) {
    throw damaged('it does not hold the games in its name');
  }
  const playedUnder = rows.schema.metadata.get(PLAN_DIGEST_KEY);
  if (playedUnder !== undefined && playedUnder !== digestOfPlan(plan)) {
    throw misfit('it was played under another plan, such as another seed, other entrants or other rules');
  }
  const columnOf = ({ name, codes }: ColumnLayout): [string, Column] => {
    const values: Column | undefined = rows.getChild(name)?.data[0].values;
    if (values === undefined || typeOf(values) === undefined || values.length < part.count) {
      throw misfit(`the column ${name} is missing or short`);
    }
    const column = values.subarray(0, part.count);
    if (codes !== undefined && !holdsCodes(column, codes)) throw misfit(`the column ${name} has an unknown code`);
    return [name, column];
  };
  const columns = Object.fromEntries(layoutOf(plan).map(columnOf));
  const recorded: unknown = orNothing(() => JSON.parse(rows.metadata.get(RECORDED_KEY) ?? '[]'));
  // A release that records nothing may have resumed the run.
  if (!areRecordedGames(recorded, plan, part)) throw damaged('it lacks the series and counts of its games');
  return { first: part.first, count: part.count, columns, ...withAny(recorded) };
}

function checkedBytes(part: Part): Buffer {
  // A failure to read may pass, so it is no reason to make the part again.
  const bytes = orFailure(RunError, `cannot read ${part.file}`, () => readFileSync(part.file));
  if (bytes.toString('latin1', bytes.length - ARROW_MAGIC.length) !== ARROW_MAGIC)
    throw new DamagedPart(part, CUT_SHORT);
  if (checksumOf(bytes) !== part.checksum) throw new DamagedPart(part, 'it does not match its checksum');
  return bytes;
}
