import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../sim/base/product.js';

/** The workers' code, for the keys of caches. The names of the chunks that it loads are hashes of their contents. */
export function builtCode(): unknown {
  const dist = join(PACKAGE_ROOT, 'dist');
  const [worker, kernel] = ['worker.cjs', 'learner.wasm'].map((file) => readFileSync(join(dist, file), 'latin1'));
  return [worker, kernel, readdirSync(join(dist, 'chunks')).sort()];
}
