// The memory that the threads of a training share, and the update that ends each round of practice.

import { LIMITS } from '../base/limits.js';
import type { Course, Lesson } from './course.js';
import { type Kernel, type KernelMemory, kernelMemory, scratchFor } from './kernel.js';
import { BYTES, type Layout, layoutOf } from './network.js';
import type { Parameters } from './parameters.js';
import { roomFor } from './player.js';

/** For one game's decisions, in weights. Any that come after it is full are played, but not learned from. */
export const TAPE = 3_000_000;

/** A pull towards zero, which keeps a long training's weights from wandering off. */
const DECAY = 0.01;

/** So that no two threads write to one line of the processor's cache. */
const aligned = (size: number): number => Math.ceil(size / 32) * 32;

/** Where everything is, counted in weights. The weights that are being practised with come first. */
export class Workshop {
  readonly layout: Layout;
  /** The running mean of the weights, which is what is kept: it plays better than the latest. */
  readonly kept: number;
  readonly size: number;
  private readonly values: number;
  private readonly stride: number;
  private readonly links: number;
  private readonly benches: number;
  private readonly bench: number;

  constructor(
    private readonly course: Course,
    private readonly threads: number,
  ) {
    const { shape } = course;
    this.layout = layoutOf(shape);
    this.kept = this.layout.size;
    this.values = 2 * this.layout.size;
    this.stride = course.parameters;
    this.links = this.values + 3 * this.stride;
    this.benches = aligned(this.links + 4 * course.links);
    this.bench = aligned(
      this.layout.size + scratchFor(shape) + TAPE + roomFor(shape, this.layout, LIMITS.learnedOptions),
    );
    this.size = this.benches + threads * this.bench;
  }

  /** A thread's own part. */
  benchOf(thread: number): Record<'gradients' | 'scratch' | 'tape', number> {
    const gradients = this.benches + thread * this.bench;
    const scratch = gradients + this.layout.size;
    return { gradients, scratch, tape: scratch + scratchFor(this.course.shape) };
  }

  open({ values, links }: Parameters, kernelFor: (memory: KernelMemory) => Kernel): KernelMemory {
    const memory = kernelMemory(this.size);
    const numbers = new Float32Array(memory.buffer);
    numbers.set(values, this.values);
    new Int32Array(memory.buffer).set(links, this.links);
    this.fold(kernelFor(memory), 1);
    return memory;
  }

  /** Takes a step along the mean gradient of so many decisions. */
  update(kernel: Kernel, decisions: number, { rate, averaging }: Lesson): void {
    const [slopes, stride] = [(this.values + this.stride) * BYTES, this.stride * BYTES];
    kernel.gather(
      slopes,
      this.benches * BYTES,
      this.bench * BYTES,
      this.threads,
      this.layout.size * BYTES,
      1 / decisions,
    );
    kernel.follow(this.links * BYTES, this.course.links, slopes, slopes, 1);
    for (const { at, size, speed } of this.course.stretches)
      kernel.climb((this.values + at) * BYTES, stride, size * BYTES, rate * speed, 1 - rate * speed * DECAY);
    this.fold(kernel, averaging);
  }

  private fold(kernel: Kernel, averaging: number): void {
    const [values, size] = [this.values * BYTES, this.layout.size * BYTES];
    kernel.copy(0, values, size);
    kernel.follow(this.links * BYTES, this.course.links, 0, values, 0);
    kernel.blend(this.kept * BYTES, 0, size, averaging);
  }
}
