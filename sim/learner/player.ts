// A trained network as a strategy.
import type { AnyStrategy, Dice, Hints, Seat } from '../api/contract.js';
import { RunError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { withCommas } from '../base/numbers.js';
import { type Kernel, type KernelMemory, kernelMemory, openKernel, scratchFor } from './kernel.js';
import { BYTES, type Layout, layoutOf, logitsAt, type Network, type Shape } from './network.js';
import { mostRows, type Reader, readerOf } from './reader.js';

/** Reads and weighs decisions, in a kernel's memory. Places are counted in weights. */
export class Weigher {
  readonly numbers: Float32Array;
  readonly rows: Int32Array;
  readonly kernel: Kernel;
  /** Of the decision last weighed: where the kernel's output starts, where its logits do, and whether to mix. */
  out = 0;
  logits = 0;
  mixes = false;
  private readonly read: Reader;

  constructor(
    memory: KernelMemory,
    private readonly shape: Shape,
    layout: Layout,
    scratch: number,
    hints: Hints<never, never> | undefined,
  ) {
    this.numbers = new Float32Array(memory.buffer);
    this.rows = new Int32Array(memory.buffer);
    this.kernel = openKernel(memory, shape, layout, scratch);
    this.read = readerOf(shape.inputs, layout, this.rows, hints);
  }

  /** Uses the memory from `at` on, and gives the place of the best option. */
  weigh(
    weights: number,
    view: unknown,
    seat: Seat,
    options: readonly unknown[],
    at: number,
    withCritic: number,
  ): number {
    const { length } = options;
    if (length > LIMITS.learnedOptions) refuseOptions(length);
    const end = this.read(view, seat, options, at);
    this.mixes = this.rows[end] === 1;
    const out = (end + 3) & ~3;
    this.kernel.weigh(weights * BYTES, at * BYTES, length, out * BYTES, withCritic);
    const [{ numbers }, logits] = [this, out + logitsAt(this.shape, length)];
    this.out = out;
    this.logits = logits;
    let best = 0;
    for (let option = 1; option < length; option++)
      if (numbers[logits + option] > numbers[logits + best]) best = option;
    return best;
  }

  /** Picks by the last decision's chances. One whose best option is nearly certain rolls nothing. */
  sample(best: number, options: number, dice: Dice): number {
    const { numbers, logits } = this;
    const top = numbers[logits + best];
    let total = 0;
    for (let at = logits; at < logits + options; at++) {
      numbers[at] = Math.exp(numbers[at] - top);
      total += numbers[at];
    }
    if (total < 1 + 0.5 / DIE) return best;
    let left = ((dice.roll(DIE) - 0.5) / DIE) * total;
    for (let option = 0; option < options; option++) {
      left -= numbers[logits + option];
      if (left < 0) return option;
    }
    return best;
  }
}

/** Fine enough for a mixed strategy, and small enough for the solver to follow every face. */
const DIE = 256;

function refuseOptions(count: number): never {
  const most = withCommas(LIMITS.learnedOptions);
  throw new RunError(
    `the learner weighs at most ${most} options, not ${withCommas(count)}; ask in several smaller choices`,
  );
}

/** The most memory that one decision takes, in weights. */
export function roomFor(shape: Shape, layout: Layout, options: number): number {
  const perOption = Math.max(...layout.options.map(mostRows));
  return mostRows(layout.view) + options * (perOption + 2) + logitsAt(shape, options) + 8;
}

/** It draws its choices by their chances where secrets or hidden picks call for that, and otherwise takes its best. */
export function playerOf(network: Network, hints: Hints<never, never> | undefined): AnyStrategy {
  const layout = layoutOf(network);
  const at = layout.size + scratchFor(network);
  const memory = kernelMemory(at + roomFor(network, layout, LIMITS.learnedOptions));
  const weigher = new Weigher(memory, network, layout, layout.size, hints);
  weigher.numbers.set(network.weights);
  return strategyOf(weigher, 0, at);
}

export function strategyOf(weigher: Weigher, weights: number, at: number): AnyStrategy {
  return {
    choose(view, options, me) {
      if (options.length === 1) return options[0];
      const best = weigher.weigh(weights, view, me.seat, options, at, 0);
      return options[weigher.mixes ? weigher.sample(best, options.length, me.dice) : best];
    },
  };
}
