// The SQL tables `series` and `counts`, which have rows only for the games that a run recorded.
import * as duckdb from '@duckdb/node-api';
import { messageOf } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import { whyUnrecorded } from '../plan/recording.js';
import { type Batch, RESULTS, seatColumn, UNFINISHED } from '../results/columns.js';
import type { RecordedGame } from '../results/recorded.js';
import { readPart } from './arrow-read.js';
import type { StoredRun } from './runs.js';

export const RECORDED_TABLES = ['series', 'counts'] as const;
export type RecordedTable = (typeof RECORDED_TABLES)[number];

export const recordedTablesOf = ({ manifest }: StoredRun): RecordedTable[] =>
  RECORDED_TABLES.filter((table) => whyUnrecorded(manifest.plan, table) === undefined);

/** Why none of some runs has a table, if it is one of these. */
export function whyNoTable(runs: readonly StoredRun[], name: string): string | undefined {
  const table = RECORDED_TABLES.find((each) => each === name.toLowerCase());
  if (table === undefined || runs.some((run) => recordedTablesOf(run).includes(table))) return undefined;
  return runs.map(({ id, manifest }) => `run ${id} has no ${table}: ${whyUnrecorded(manifest.plan, table)}`).join('; ');
}

type Row = readonly duckdb.DuckDBValue[];

interface Layout {
  columns(plan: Plan): Readonly<Record<string, duckdb.DuckDBType>>;
  rows(plan: Plan, batch: Batch, recorded: RecordedGame): Iterable<Row>;
}

/** They are NULL in a row of the whole game. */
const sideColumns = ({ entrants }: Plan): Record<string, duckdb.DuckDBType> => ({
  seat: duckdb.INTEGER,
  entrant: duckdb.ENUM(entrants.map(({ label }) => label)),
  result: duckdb.ENUM(RESULTS),
});

function sideCells({ entrants }: Plan, { first, columns }: Batch, game: number, seat: number | null): Row {
  if (seat === null) return [null, null, null];
  const cell = (name: string): number => columns[seatColumn(name, seat)][game - first];
  return [seat, entrants[cell('entrant')].label, RESULTS[cell('result')]];
}

const LAYOUTS: Readonly<Record<RecordedTable, Layout>> = {
  series: {
    columns: (plan) => ({
      game: duckdb.BIGINT,
      series: duckdb.ENUM((plan.description.series ?? []).map(({ name }) => name)),
      ...sideColumns(plan),
      clock: duckdb.INTEGER,
      final: duckdb.BOOLEAN,
      value: duckdb.DOUBLE,
    }),
    *rows(plan, batch, { game, clock = [], tracks = [] }) {
      const finished = batch.columns[seatColumn('result', 0)][game - batch.first] !== UNFINISHED;
      let track = 0;
      for (const { name, perSeat } of plan.description.series ?? []) {
        for (let seat = 0; seat < (perSeat ? plan.seats : 1); seat++) {
          const head = [BigInt(game), name, ...sideCells(plan, batch, game, perSeat ? seat : null)];
          for (const [point, value] of tracks[track++].entries())
            yield [...head, clock[point], finished && point === clock.length - 1, value];
        }
      }
    },
  },
  counts: {
    columns: (plan) => ({
      game: duckdb.BIGINT,
      counter: duckdb.VARCHAR,
      name: duckdb.VARCHAR,
      ...sideColumns(plan),
      times: duckdb.INTEGER,
      amount: duckdb.DOUBLE,
    }),
    rows: (plan, batch, { game, counts = [] }) =>
      counts.map(([counter, name, seat, times, amount]) => [
        BigInt(game),
        counter,
        name,
        ...sideCells(plan, batch, game, seat),
        times,
        amount,
      ]),
  },
};

/** The most rows that DuckDB takes at once. */
export const CHUNK_ROWS = 2048;

interface Target {
  readonly run: StoredRun;
  readonly table: RecordedTable;
}

function* chunksOf({ run: { manifest, parts }, table }: Target, wanted: readonly number[]): Generator<Row[]> {
  const { plan } = manifest;
  const rows: Row[] = [];
  // For count(*), DuckDB may ask for a row id that it will never read.
  const columns = (): Row[] => {
    const chunk = rows.splice(0);
    return wanted.map((column) => chunk.map((row) => row[column in row ? column : 0]));
  };
  for (const part of parts.filter(({ first }) => first < (plan.recorded ?? 0))) {
    const batch = readPart(plan, part);
    for (const recorded of batch.recorded ?? []) {
      for (const row of LAYOUTS[table].rows(plan, batch, recorded)) if (rows.push(row) === CHUNK_ROWS) yield columns();
    }
  }
  if (rows.length > 0) yield columns();
}

/** `recorded_rows(run, table)`. As with `stored_rows`, it takes only the ids of the runs given here. */
export function recordedRows(
  runs: readonly StoredRun[],
  signal: AbortSignal | undefined,
  onFailure: (error: unknown) => void,
): duckdb.DuckDBTableFunction {
  return duckdb.DuckDBTableFunction.create({
    name: 'recorded_rows',
    parameterTypes: [duckdb.VARCHAR, duckdb.VARCHAR],
    supportsProjectionPushdown: true,
    bindFunction(info) {
      const run = runs.find(({ id }) => id === info.getParameter(0));
      const table = run && recordedTablesOf(run).find((name) => name === info.getParameter(1));
      if (run === undefined || table === undefined) return info.setError('there is no such run or table');
      for (const [name, type] of Object.entries(LAYOUTS[table].columns(run.manifest.plan)))
        info.addResultColumn(name, type);
      info.setBindData({ run, table } satisfies Target);
    },
    initFunction(info) {
      info.setInitData(chunksOf(info.bindData as Target, info.getColumnIndexes()));
    },
    mainFunction(info, output) {
      try {
        signal?.throwIfAborted();
        const columns: Row[] = (info.initData as Generator<Row[]>).next().value ?? [];
        output.rowCount = columns[0]?.length ?? 0;
        for (const [column, values] of columns.entries()) output.setColumnValues(column, values);
      } catch (error) {
        onFailure(error);
        info.setError(messageOf(error));
      }
    },
  });
}
