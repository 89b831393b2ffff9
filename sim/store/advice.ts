// Commands that a message advises. Without its run and its data folder, one would act on some other run.
import { basename, dirname, join, resolve } from 'node:path';
import { shellWord } from '../base/words.js';

export const DEFAULT_DATA = join('data', 'runs');

/** `sim runs`, or `sim runs --data elsewhere`. */
export function commandIn(dataFolder: string, ...words: string[]): string {
  const data = resolve(dataFolder) === resolve(DEFAULT_DATA) ? [] : ['--data', dataFolder];
  return ['sim', ...words, ...data].map(shellWord).join(' ');
}

/** `sim resume 20261225-101443-9f2c`, for the run in this folder. */
export const commandOn = (runFolder: string, verb: string): string =>
  commandIn(dirname(runFolder), verb, basename(runFolder));
