import { type Column, DRAW, LOSS, UNFINISHED, WIN } from '../results/columns.js';
import type { Moments } from '../stats/intervals.js';

export const BYTE_VALUES = 256;

const counts = new Int32Array(BYTE_VALUES * BYTE_VALUES);

export const viewOf = (column: Column): DataView => new DataView(column.buffer, column.byteOffset, column.byteLength);

/**
 * How often each key has each value, at `key * BYTE_VALUES + value`. The counts are only good until the next call.
 * It reads four rows at a time, which is three times as fast as reading one.
 */
function countPairs(keys: Uint8Array, values: Uint8Array, keyCount: number): Int32Array {
  counts.fill(0, 0, keyCount * BYTE_VALUES);
  const inFours = values.length - (values.length % 4);
  countFours(viewOf(keys), viewOf(values), inFours);
  for (let row = inFours; row < values.length; row++) counts[keys[row] * BYTE_VALUES + values[row]]++;
  return counts;
}

function countFours(keys: DataView, values: DataView, rows: number): void {
  for (let row = 0; row < rows; row += 4) {
    const fourKeys = keys.getInt32(row, true);
    const fourValues = values.getInt32(row, true);
    counts[((fourKeys << 8) & 0xff00) | (fourValues & 0xff)]++;
    counts[(fourKeys & 0xff00) | ((fourValues >> 8) & 0xff)]++;
    counts[((fourKeys >> 8) & 0xff00) | ((fourValues >> 16) & 0xff)]++;
    counts[((fourKeys >> 16) & 0xff00) | (fourValues >>> 24)]++;
  }
}

/** Some results, and the moments of their scores. */
export interface WinRecord extends Moments {
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly unfinished: number;
}

const [DRAW_SCORES, DRAW_SQUARES, RECORD_SIZE] = [4, 5, 6];

/** A win record for each of a number of keys. */
export class WinRecords {
  private readonly cells: Float64Array;

  constructor(keys: number) {
    this.cells = new Float64Array(keys * RECORD_SIZE);
  }

  /** `top` is how many sides shared the result. A `times` of 0 spares the caller a branch. */
  add(key: number, result: number, top: number, times = 1): void {
    const at = key * RECORD_SIZE;
    this.cells[at + result] += times;
    if (result !== DRAW) return;
    this.cells[at + DRAW_SCORES] += times / top;
    this.cells[at + DRAW_SQUARES] += times / (top * top);
  }

  /** The record of some keys together. */
  total(keys: readonly number[]): WinRecord {
    const sumOf = (field: number): number => keys.reduce((sum, key) => sum + this.cells[key * RECORD_SIZE + field], 0);
    const [wins, draws, losses, unfinished] = [WIN, DRAW, LOSS, UNFINISHED].map(sumOf);
    const count = wins + draws + losses + unfinished;
    const [sum, squares] = [wins + sumOf(DRAW_SCORES), wins + sumOf(DRAW_SQUARES)];
    return { count, wins, draws, losses, unfinished, sum, squares };
  }
}

/** The sum and the sum of squares of some values, for each of a number of keys. NaN is no value, and is left out. */
export class Sums {
  private readonly cells: Float64Array;
  /** By key, the rows that had no value. */
  private readonly gaps: Float64Array;
  /** Small whole numbers add up alike in any order. After any others, the order of the rows must be kept. */
  private whole = true;

  constructor(private readonly keyCount: number) {
    this.cells = new Float64Array(2 * keyCount);
    this.gaps = new Float64Array(keyCount);
  }

  add(key: number, value: number): void {
    this.cells[2 * key] += value;
    this.cells[2 * key + 1] += value * value;
  }

  addColumn(keys: Column, values: Column): void {
    this.whole &&= values.BYTES_PER_ELEMENT <= 2;
    const bytes = keys instanceof Uint8Array && values instanceof Uint8Array;
    if (bytes && this.whole && values.length > this.keyCount * BYTE_VALUES)
      this.addCounted(countPairs(keys, values, this.keyCount));
    else this.addRows(keys, values);
  }

  private addRows(keys: Column, values: Column): void {
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) this.gaps[keys[row]]++;
      else this.add(keys[row], values[row]);
    }
  }

  private addCounted(counts: Int32Array): void {
    for (let key = 0; key < this.keyCount; key++) {
      for (let value = 0; value < BYTE_VALUES; value++) {
        const sum = value * counts[key * BYTE_VALUES + value];
        this.cells[2 * key] += sum;
        this.cells[2 * key + 1] += value * sum;
      }
    }
  }

  /** `rows` is how many these keys had, with a value or without, which the caller knows. */
  total(keys: readonly number[], rows: number): Moments {
    const count = keys.reduce((left, key) => left - this.gaps[key], rows);
    const sumOf = (field: number): number => keys.reduce((sum, key) => sum + this.cells[2 * key + field], 0);
    return { count, sum: sumOf(0), squares: sumOf(1) };
  }
}

export function countCodes(counts: Float64Array, codes: Column): void {
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
}
