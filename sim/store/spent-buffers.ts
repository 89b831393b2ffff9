import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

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
    collect = runInNewContext('globalThis.gc ?? (() => {})');
  }
  collect?.({ type: 'minor' });
}
