import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Column, type ColumnMaker, newColumn, typeOf } from '../results/columns.js';

const BYTES_WORTH_COLLECTING = 2 ** 21;

let spent = 0;
let collect: ((options: { type: 'minor' }) => void) | undefined;

/**
 * Call it for each part read or written. Left to itself, V8 lets tens of megabytes of dead buffers pile up, and the
 * longer the run, the higher the worst pile. Collecting only young objects is quick.
 */
export function collectSpent(bytes: number): void {
  spent += bytes;
  if (spent < BYTES_WORTH_COLLECTING) return;
  spent = 0;
  if (collect === undefined) {
    setFlagsFromString('--expose-gc');
    // With the little room that V8 leaves a small heap, each of these collections would set off a full one.
    // This holds for every thread, and is the most room that V8 would give of itself.
    setFlagsFromString('--heap-growing-percent=300');
    collect = runInNewContext('globalThis.gc ?? (() => {})');
  }
  collect?.({ type: 'minor' });
}

/** Gives each name the memory that it had last time, where that fits. Fresh memory costs more than filling it does. */
export function reusingColumns(): ColumnMaker {
  const kept = new Map<string, Column>();
  return (type, length, name) => {
    const last = kept.get(name);
    const column = last && typeOf(last) === type && last.length >= length ? last : newColumn(type, length);
    kept.set(name, column);
    return column.subarray(0, length);
  };
}
