// Columns of results: how they are held in memory, and how a group of them is declared.
import type { AnyGame, Outcome } from '../api/contract.js';
import { type ColumnType, narrowestType } from '../plan/description.js';
import { type RecordedGame, withAny } from './recorded.js';

/** From narrow to wide. Four kinds at most: code that meets a fifth kind of array runs several times slower. */
const ARRAYS = { uint8: Uint8Array, int16: Int16Array, int32: Int32Array, float64: Float64Array } as const;

export type Column = Uint8Array | Int16Array | Int32Array | Float64Array;

/** The results of consecutive games, a typed array to each column. A measure with no value is NaN. */
export interface Batch {
  /** The number of the game in row 0. */
  readonly first: number;
  readonly count: number;
  readonly columns: Readonly<Record<string, Column>>;
  /** The series and counts of its first games, if the plan records any of them. */
  readonly recorded?: readonly RecordedGame[] | undefined;
}

export const RESULTS = ['loss', 'win', 'draw', 'unfinished'] as const;
export const LOSS = 0;
export const WIN = 1;
export const DRAW = 2;
export const UNFINISHED = 3;

export const seatColumn = (name: string, seat: number): string => `${name}_${seat}`;

/** A win scores 1, a draw among k sides 1/k, and anything else 0. */
export function scoreOf(result: number, top: number): number {
  return result === DRAW ? 1 / top : +(result === WIN);
}

export function newColumn(type: ColumnType, length: number): Column {
  return new ARRAYS[type](length);
}

export function typeOf(column: Column): ColumnType {
  return (Object.keys(ARRAYS) as ColumnType[]).find((type) => column instanceof ARRAYS[type]) as ColumnType;
}

/** A copy of a column, in a type that also holds `value`. */
export function widen(column: Column, value: number): Column {
  const wider = newColumn(narrowestType(value, value), column.length);
  wider.set(column);
  return wider;
}

/** Whether a column holds only codes from 0 up to, but not including, `codes`. */
export function holdsCodes(column: Column, codes: number): boolean {
  for (let row = 0; row < column.length; row++) if (!(column[row] >= 0 && column[row] < codes)) return false;
  return true;
}

export function computed(batch: Batch, valueAt: (row: number) => number): Float64Array {
  const values = new Float64Array(batch.count);
  for (let row = 0; row < batch.count; row++) values[row] = valueAt(row);
  return values;
}

/** Joins consecutive batches. Each column takes the widest type that any of them has for it. */
export function joinBatches(batches: readonly Batch[]): Batch {
  const [{ first, columns: names }] = batches;
  const count = batches.reduce((total, batch) => total + batch.count, 0);
  const join = (name: string): [string, Column] => {
    const pieces = batches.map(({ columns }) => columns[name]);
    const widest = pieces.reduce((a, b) => (b.BYTES_PER_ELEMENT > a.BYTES_PER_ELEMENT ? b : a));
    const joined = newColumn(typeOf(widest), count);
    for (const batch of batches) joined.set(batch.columns[name], batch.first - first);
    return [name, joined];
  };
  const recorded = withAny(batches.flatMap((batch) => batch.recorded ?? []));
  return { first, count, columns: Object.fromEntries(Object.keys(names).map(join)), ...recorded };
}

/** Whether two cells are alike, as two with no value are. */
export const sameCell = (one: number, other: number): boolean => one === other || Object.is(one, other);

/** Gives a column's value from a game's final state, or nothing if it has none. No outcome means unfinished. */
export type Reader = (state: unknown, seat: number, outcome: Outcome | undefined) => number | undefined | null;

/** What a reader can see beside the final state. `number`, `lineup` and the counts are those of the game just played. */
interface ReaderSource {
  readonly game: AnyGame;
  readonly number: number;
  readonly lineup: readonly number[];
  readonly banTrials?: { resultsOf(game: number, outcome: Outcome | undefined): Float64Array } | undefined;
  /** Its counts go by seat, then by action. */
  readonly table: { readonly actionCounts: Int32Array };
}

export interface StoredColumn {
  readonly name: string;
  /** It widens if a value needs more. */
  readonly type: ColumnType;
  /** A `flag` is BOOLEAN in SQL. */
  readonly kind?: string;
  /** For a column of codes: what each stands for. */
  readonly categories?: readonly string[] | undefined;
  /** For a column of codes with no names: how many there are. */
  readonly codes?: number | undefined;
  reader(source: ReaderSource): Reader;
}

export interface SqlColumn {
  readonly name: string;
  /** A list of texts is an ENUM, whose values are places in the list. */
  readonly type: 'BOOLEAN' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | readonly string[];
  /** SQL for what `games` shows in its place, since `values` can give NULL only as NaN in a DOUBLE. */
  readonly shownAs?: string;
  values(batch: Batch, pass: number): Column;
}

/** Rows made of a run's batches. Each game gives one in each of `passes`, such as one for each seat. */
export interface Relation {
  readonly passes: number;
  readonly columns: readonly SqlColumn[];
}

/** SQL on one relation. Every relation is given the column `game`, and every view `run`. */
export interface View {
  readonly select: string;
  readonly from: string;
  readonly where?: string;
}

/** Columns that belong together: how they are read from a finished game, stored, and shown in SQL. */
export interface ColumnGroup {
  readonly perGame?: readonly StoredColumn[];
  /** Stored once for each seat, as `name_0`, `name_1` and so on. */
  readonly perSeat?: readonly StoredColumn[];
  /** What the SQL tables of these names show. Default: `perGame` and `perSeat`, as they are stored. */
  readonly games?: readonly SqlColumn[];
  readonly seats?: readonly SqlColumn[];
  /** For further tables: their stored columns, the relations made of those, and the views that users query. */
  readonly further?: readonly StoredColumn[];
  readonly relations?: Readonly<Record<string, () => Relation>>;
  readonly views?: Readonly<Record<string, View>>;
}
