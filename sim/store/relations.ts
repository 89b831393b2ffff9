import type { MeasureDescription } from '../plan/description.js';
import { type Batch, type Column, DRAW, RESULTS, scoreOf, seatColumn, UNFINISHED, WIN } from '../results/columns.js';
import type { StoredRun } from './runs.js';

/** A column of an SQL table, and how to get its values from a stored batch. */
export interface SqlColumn {
  readonly name: string;
  /** A list of texts is an ENUM, whose values are places in the list. */
  readonly type: 'BOOLEAN' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | readonly string[];
  values(batch: Batch, seat: number): Column;
}

/** A table made of a run's batches. Each batch gives its rows once for each of `passes` seats. */
export interface Relation {
  readonly passes: number;
  readonly columns: readonly SqlColumn[];
}

const OUTCOMES = ['decided', 'drawn', 'unfinished'];

/** Stands for SQL's NULL in `winner_seat` and `winner`, until the view replaces it. */
export const NOBODY = -1;

export function computed(batch: Batch, valueAt: (row: number) => number): Float64Array {
  const values = new Float64Array(batch.count);
  for (let row = 0; row < batch.count; row++) values[row] = valueAt(row);
  return values;
}

const stored = (name: string) => (batch: Batch, seat: number) => batch.columns[seatColumn(name, seat)];

export const gameNumber: SqlColumn = {
  name: 'game',
  type: 'BIGINT',
  values: (batch) => computed(batch, (row) => batch.first + row),
};

/** Whole numbers are all INTEGER, however narrowly they are stored, so that `hits - 5` cannot overflow. */
function sqlType({ kind, type, categories }: MeasureDescription, fractional: boolean): SqlColumn['type'] {
  if (kind === 'flag') return 'BOOLEAN';
  return categories ?? (fractional || type === 'float64' ? 'DOUBLE' : 'INTEGER');
}

/** A row per game. */
export function gamesRelation({ manifest: { plan, fractional } }: StoredRun): Relation {
  const bySeat = (batch: Batch, name: string): Column[] =>
    Array.from({ length: plan.seats }, (_, seat) => stored(name)(batch, seat));
  const winnerSeats = (batch: Batch): Float64Array => {
    const results = bySeat(batch, 'result');
    const { top } = batch.columns;
    return computed(batch, (row) => (top[row] === 1 ? results.findIndex((result) => result[row] === WIN) : NOBODY));
  };
  const outcomes = (batch: Batch): Float64Array => {
    const results = bySeat(batch, 'result');
    return computed(batch, (row) =>
      results[0][row] === UNFINISHED ? 2 : +results.some((result) => result[row] === DRAW),
    );
  };
  const winners = (batch: Batch): Float64Array => {
    const [seats, entrants] = [winnerSeats(batch), bySeat(batch, 'entrant')];
    return computed(batch, (row) => (seats[row] === NOBODY ? 0 : entrants[seats[row]][row]));
  };
  return {
    passes: 1,
    columns: [
      gameNumber,
      { name: 'outcome', type: OUTCOMES, values: outcomes },
      { name: 'winner', type: plan.entrants.map(({ label }) => label), values: winners },
      { name: 'winner_seat', type: 'INTEGER', values: winnerSeats },
      ...plan.description.measures.map((measure) => ({
        name: measure.name,
        type: sqlType(measure, fractional.includes(measure.name)),
        values: (batch: Batch) => batch.columns[measure.name],
      })),
    ],
  };
}

/** A row per side per game. */
export function seatsRelation({ manifest: { plan, fractional } }: StoredRun): Relation {
  const labels = plan.entrants.map(({ label }) => label);
  const opponent: SqlColumn = {
    name: 'opponent',
    type: labels,
    values: (batch, seat) => stored('entrant')(batch, 1 - seat),
  };
  const scores = (batch: Batch, seat: number): Float64Array => {
    const [results, { top }] = [stored('result')(batch, seat), batch.columns];
    return computed(batch, (row) => scoreOf(results[row], top[row]));
  };
  return {
    passes: plan.seats,
    columns: [
      gameNumber,
      { name: 'seat', type: 'INTEGER', values: (batch, seat) => new Uint8Array(batch.count).fill(seat) },
      { name: 'entrant', type: labels, values: stored('entrant') },
      ...(plan.seats === 2 ? [opponent] : []),
      { name: 'result', type: RESULTS, values: stored('result') },
      { name: 'score', type: 'DOUBLE', values: scores },
      ...plan.description.seatMeasures.map((measure) => ({
        name: measure.name,
        type: sqlType(
          measure,
          fractional.some((column) => column.replace(/_\d+$/, '') === measure.name),
        ),
        values: stored(measure.name),
      })),
    ],
  };
}

/** A row per game with every seat's columns beside it (`entrant_0`, `result_0`), so that no question needs a join. */
export function wideRelation(run: StoredRun): Relation {
  const { passes, columns } = seatsRelation(run);
  const own = columns.filter(({ name }) => !['game', 'seat', 'opponent'].includes(name));
  const bySeat = Array.from({ length: passes }, (_, seat) =>
    own.map(({ name, type, values }) => ({
      name: seatColumn(name, seat),
      type,
      values: (batch: Batch) => values(batch, seat),
    })),
  );
  return { passes: 1, columns: [...gamesRelation(run).columns, ...bySeat.flat()] };
}
