import { range } from '../api/dice.js';
import type { Plan } from '../plan/plan.js';
import { HolderCodes, titleColumn } from './holders.js';

/** From narrow to wide. Four kinds at most: code that meets a fifth kind of array runs several times slower. */
const ARRAYS = { uint8: Uint8Array, int16: Int16Array, int32: Int32Array, float64: Float64Array } as const;

export type ColumnType = keyof typeof ARRAYS;
export type Column = Uint8Array | Int16Array | Int32Array | Float64Array;

/** The results of consecutive games, a typed array to each column. */
export interface Batch {
  /** The number of the game in row 0. */
  readonly first: number;
  readonly count: number;
  readonly columns: Readonly<Record<string, Column>>;
}

export const RESULTS = ['loss', 'win', 'draw', 'unfinished'] as const;
export const LOSS = 0;
export const WIN = 1;
export const DRAW = 2;
export const UNFINISHED = 3;

export interface ColumnLayout {
  readonly name: string;
  readonly type: ColumnType;
  /** For a column of codes: what each stands for. */
  readonly categories?: readonly string[] | undefined;
  /** For a column of codes with no names: how many there are. */
  readonly codes?: number;
}

export const seatColumn = (name: string, seat: number): string => `${name}_${seat}`;

/** A plan's columns, in stored order. `top` is how many sides won or drew. */
export function layoutOf({ seats, entrants, description }: Plan): ColumnLayout[] {
  const perSeat: ColumnLayout[] = [
    { name: 'entrant', type: narrowestType(0, entrants.length - 1) },
    { name: 'result', type: 'uint8', categories: RESULTS },
    ...description.seatMeasures,
  ];
  const seatColumns = Array.from({ length: seats }, (_, seat) =>
    perSeat.map(({ name, type, categories }) => ({ name: seatColumn(name, seat), type, categories })),
  );
  const { names = [], rounds = 0 } = description.titles ?? {};
  const codes = new HolderCodes(entrants, seats).count;
  const titleColumns = names.flatMap((_, title) =>
    range(rounds + 1).map((round) => ({ name: titleColumn(title, round), type: narrowestType(0, codes - 1), codes })),
  );
  return [{ name: 'top', type: 'uint8' }, ...description.measures, ...seatColumns.flat(), ...titleColumns];
}

/** A win scores 1, a draw among k sides 1/k, and anything else 0. */
export function scoreOf(result: number, top: number): number {
  return result === DRAW ? 1 / top : +(result === WIN);
}

export function narrowestType(min: number, max: number): ColumnType {
  if (!Number.isInteger(min) || !Number.isInteger(max)) return 'float64';
  if (min >= 0 && max < 2 ** 8) return 'uint8';
  if (min >= -(2 ** 15) && max < 2 ** 15) return 'int16';
  return min >= -(2 ** 31) && max < 2 ** 31 ? 'int32' : 'float64';
}

export function newColumn(type: ColumnType, length: number): Column {
  return new ARRAYS[type](length);
}

export function typeOf(column: Column): ColumnType {
  return (Object.keys(ARRAYS) as ColumnType[]).find((type) => column instanceof ARRAYS[type]) as ColumnType;
}

/** A copy of a column, in a type that also holds `value`. */
export function widen(column: Column, value: number): Column {
  const needed = narrowestType(value, value);
  const wider = newColumn(needed, column.length);
  wider.set(column);
  return wider;
}

export type ColumnMaker = (type: ColumnType, length: number, name: string) => Column;

/** Joins consecutive batches. Each column takes the widest type that any of them has for it. */
export function joinBatches(batches: readonly Batch[], makeColumn: ColumnMaker = newColumn): Batch {
  const [{ first, columns: names }] = batches;
  const count = batches.reduce((total, batch) => total + batch.count, 0);
  const join = (name: string): [string, Column] => {
    const pieces = batches.map(({ columns }) => columns[name]);
    const widest = pieces.reduce((a, b) => (b.BYTES_PER_ELEMENT > a.BYTES_PER_ELEMENT ? b : a));
    const joined = makeColumn(typeOf(widest), count, name);
    for (const batch of batches) joined.set(batch.columns[name], batch.first - first);
    return [name, joined];
  };
  return { first, count, columns: Object.fromEntries(Object.keys(names).map(join)) };
}
