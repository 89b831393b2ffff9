// Loads the WebAssembly that the build makes from `kernel/learner.ts`, where each function is described.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/product.js';
import { BYTES, type Layout, type Shape } from './network.js';

export interface Kernel {
  weigh(weights: number, lists: number, options: number, out: number, withCritic: number): void;
  learn(
    weights: number,
    gradients: number,
    lists: number,
    options: number,
    out: number,
    toWin: number,
    toProgress: number,
  ): void;
  gather(out: number, gradients: number, stride: number, threads: number, width: number, factor: number): void;
  follow(links: number, count: number, rows: number, parts: number, backwards: number): void;
  climb(values: number, stride: number, width: number, rate: number, kept: number): void;
  blend(to: number, from: number, width: number, share: number): void;
  copy(to: number, from: number, width: number): void;
}

/** Threads can be sent one, and then share it. */
export interface KernelMemory {
  readonly buffer: SharedArrayBuffer;
}

/** Node's types leave it to the browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number; shared: true }) => KernelMemory;
  Instance: new (module: object, imports: object) => { exports: Kernel & { setShape(...bytes: number[]): void } };
};

const PAGE = 65_536;

export function kernelMemory(weights: number): KernelMemory {
  const pages = Math.ceil((weights * BYTES) / PAGE);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

/** How many weights' room a kernel needs to work in. */
export const scratchFor = ({ trunk, head }: Shape): number => 2 * trunk + 3 * head;

let compiled: object | undefined;

export function openKernel(memory: KernelMemory, { trunk, head }: Shape, { dense }: Layout, scratch: number): Kernel {
  compiled ??= new WebAssembly.Module(readFileSync(join(PACKAGE_ROOT, 'dist', 'learner.wasm')));
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  exports.setShape(trunk * BYTES, head * BYTES, dense * BYTES, scratch * BYTES);
  return exports;
}
