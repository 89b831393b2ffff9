import type { Pool } from '../../workers/pool.js';
import type { PlayFlags } from './flags.js';

/** Runs a command's work with the pool that its flags ask for. */
export async function withPlayers<T>(flags: Pick<PlayFlags, 'workers'>, work: (pool: Pool) => Promise<T>): Promise<T> {
  const { withPool } = await import('../../workers/pool.js');
  return withPool(flags.workers, work);
}
