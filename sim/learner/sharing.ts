// What rows learn together. A row is a part of its own plus shares of parts that it has in common with others: those
// of numbers near it, or of cards like it. They are folded together after each update, so a decision pays nothing.
import { isMapValue, type Tree } from '../base/key-paths.js';
import type { Contents } from './columns.js';
import type { Input } from './inputs.js';

/** For each shared part of an input: every row's share of it. The row for unknown values is left out. */
export type Shares = readonly (readonly number[])[];

export function sharesOf(input: Input, { counts }: Contents, tables: readonly Tree[]): Shares {
  const weightOf = (value: unknown): number => counts.get(value as never) ?? 0;
  if ('values' in input)
    return columnsOfCards(input.values, tables).map((column) => standardised(column, input.values.map(weightOf)));
  const { bands } = input;
  if (bands.length < 3) return [];
  const met = [...counts.keys()] as number[];
  return [standardised(bands, [...counts.values()], met), ...tents(bands.length)];
}

/** As standard scores. The spread has a floor, so that a rare extreme does not shout. */
function standardised(values: readonly number[], weights: readonly number[], met = values): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const meanOf = (of: (value: number) => number): number =>
    met.reduce((sum, value, place) => sum + weights[place] * of(value), 0) / total;
  const mean = meanOf((value) => value);
  const [low, high] = [met.reduce((a, b) => Math.min(a, b)), met.reduce((a, b) => Math.max(a, b))];
  const spread = Math.max(Math.sqrt(meanOf((value) => (value - mean) ** 2)), (high - low) / 6);
  return values.map((value) => (spread > 0 ? (value - mean) / spread : 0));
}

const FEWEST_TO_BEND = 12;

/** Overlapping peaks along the bands, so that neighbours bend together. */
function tents(bands: number): number[][] {
  if (bands < FEWEST_TO_BEND) return [];
  const count = Math.ceil(Math.sqrt(bands)) + 1;
  const gap = (bands - 1) / (count - 1);
  return Array.from({ length: count }, (_, tent) =>
    Array.from({ length: bands }, (_, band) => Math.max(0, 1 - Math.abs(band / gap - tent))),
  );
}

const DEEPEST_TABLE = 3;
const MOST_KINDS = 8;
const MOST_COLUMNS = 32;

/** The parts of the rules whose rows go by names, by those names. */
export function namedTables(rules: unknown, depth = 0): Tree[] {
  if (typeof rules !== 'object' || rules === null || depth > DEEPEST_TABLE) return [];
  const rows = Object.entries(rules).filter(([, row]) => isMapValue(row));
  const named = rows.map(([key, row]) => [Array.isArray(rules) ? (row.name ?? row.id) : key, row]);
  return [Object.fromEntries(named), ...Object.values(rules).flatMap((part) => namedTables(part, depth + 1))];
}

/** If most of the values name rows of one table: its columns as numbers, with a column for each kind of text. */
function columnsOfCards(values: readonly unknown[], tables: readonly Tree[]): number[][] {
  const namedIn = (table: Tree): number => values.filter((value) => Object.hasOwn(table, `${value}`)).length;
  const [table] = tables
    .filter((each) => namedIn(each) > Math.max(2, values.length / 2))
    .sort((a, b) => namedIn(b) - namedIn(a));
  if (table === undefined) return [];
  const rows = values.map((value) => (Object.hasOwn(table, `${value}`) ? (table[`${value}`] as Tree) : {}));
  const columns = [...new Set(rows.flatMap(Object.keys))].flatMap((key) => {
    const cells = rows.map((row) => row[key]);
    if (cells.every((cell) => cell === undefined || typeof cell === 'number' || typeof cell === 'boolean'))
      return [cells.map((cell) => Number(cell ?? 0))];
    const kinds = [...new Set(cells.filter((cell) => typeof cell === 'string'))];
    return kinds.length > MOST_KINDS ? [] : kinds.map((kind) => cells.map((cell) => +(cell === kind)));
  });
  return columns.filter((column) => column.some((cell) => cell !== column[0])).slice(0, MOST_COLUMNS);
}
