// Where each of a network's weights lies, for `kernel/learner.ts`.
//
// The view's rows add up to a first layer. A dense second layer gives a context for the options, and the critic's units.
// An option's rows are added to that context, and its units give its logit.
import { type Input, type Inputs, rowsOf } from './inputs.js';

export interface Shape {
  readonly inputs: Inputs;
  /** The units of the first layer, and those of an option and of the critic. Both are multiples of 32. */
  readonly trunk: number;
  readonly head: number;
}

/** An input's rows. `at` and `width` count weights. */
export interface Block {
  readonly input: Input;
  /** The same in any survey of a game that finds this input. */
  readonly name: string;
  readonly at: number;
  readonly width: number;
}

export interface Layout {
  readonly view: readonly Block[];
  /** By question. */
  readonly options: readonly (readonly Block[])[];
  /** Where the first layer's bias starts. The second's follows, and then `readouts`. */
  readonly dense: number;
  /** Four heads long: for a logit, for the critic's two figures, and those two's biases. */
  readonly readouts: number;
  readonly matrix: number;
  readonly size: number;
}

export const BYTES = Float32Array.BYTES_PER_ELEMENT;

export function layoutOf({ inputs, trunk, head }: Shape): Layout {
  let size = 0;
  const blocksOf = (all: readonly Input[], width: number, owner: unknown): Block[] =>
    all.map((input) => {
      const at = size;
      size += width * rowsOf(input);
      return { input, name: JSON.stringify([owner, input.path]), at, width };
    });
  const view = blocksOf(inputs.view, trunk, 0);
  const options = inputs.questions.map((question) => blocksOf(question.inputs, head, question.asked ?? null));
  const readouts = size + trunk + 2 * head;
  const matrix = readouts + 4 * head;
  return { view, options, dense: size, readouts, matrix, size: matrix + trunk * 2 * head };
}

export const blocksIn = ({ view, options }: Layout): Block[] => [...view, ...options.flat()];

/** Where the logits are in what `weigh` writes, counted in weights. */
export const logitsAt = ({ trunk, head }: Shape, options: number): number => 4 + trunk + (2 + options) * head;

/** A trained player, before it is written as a file. */
export interface Network extends Shape {
  readonly weights: Float32Array;
}
