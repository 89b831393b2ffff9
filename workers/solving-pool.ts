import { type Pool, withPool } from './pool.js';

/** A pool that only solves does without the V8 flags that suit long simulations: they double its warming up. */
export function withSolvingPool<T>(workers: number | undefined, work: (pool: Pool) => Promise<T>): Promise<T> {
  return withPool(workers, work, []);
}
