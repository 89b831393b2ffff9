// What the learner reads of a game, and which row of weights each value stands for.
import type { Path } from './paths.js';

export type Single = string | number | boolean;

/** Each input has a first row for any value that the others do not cover, such as one never met in training. */
export type Input =
  /** A number, with a row for each band. These are where they start, rising; the first and last are open. */
  | { readonly path: Path; readonly bands: readonly number[] }
  | { readonly path: Path; readonly values: readonly Single[] };

/** What is read of each option, when one kind of question is asked. */
export interface Question {
  /** The value at `Inputs.asking`. The first has none, and stands for any that is not listed. */
  readonly asked?: string;
  /** Whether it is a hidden pick, or the game has secrets. Good play may then need to be unpredictable. */
  readonly mixes: boolean;
  readonly inputs: readonly Input[];
}

export interface Inputs {
  readonly seats: number;
  readonly view: readonly Input[];
  /** The text, in the view or among the options, that says what is being asked, if any does. */
  readonly asking?: Path;
  readonly questions: readonly Question[];
}

export const rowsOf = (input: Input): number => 1 + ('bands' in input ? input.bands : input.values).length;

/** The band that a number is in. */
export function bandOf(bands: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = bands.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (bands[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function rowFor(input: Input, value: unknown): number {
  if ('values' in input) return 1 + input.values.indexOf(value as Single);
  return typeof value === 'number' && !Number.isNaN(value) ? 1 + bandOf(input.bands, value) : 0;
}

/** The least value that a row stands for. */
export const leastIn = (input: Input, row: number): Single | undefined =>
  ('bands' in input ? input.bands : input.values)[row - 1];
