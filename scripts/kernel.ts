import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';

/** Relaxed SIMD would be a little faster, but its results depend on the processor. */
const FLAGS = '-O3 --enable simd,threads --runtime stub --noAssert --importMemory --sharedMemory --maximumMemory 16384';

/** Compiles the learner's kernel to WebAssembly, in a process of its own, beside the rest of the build. */
export async function writeKernel(): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
  const args = [compiler, 'kernel/learner.ts', '-o', 'dist/learner.wasm', ...FLAGS.split(' ')];
  await promisify(execFile)(process.execPath, args);
}
