import type { Pool } from '../../workers/pool.js';
import { InputError } from '../engine/errors.js';
import type { PlayerFlags } from './flags.js';

/** Runs a command's work with the pool that its flags ask for. */
export async function withPlayers<T>({ workers, queue }: PlayerFlags, work: (pool: Pool) => Promise<T>): Promise<T> {
  const { Pool, withPool } = await import('../../workers/pool.js');
  if (queue === undefined) return withPool(workers, work);
  if (workers !== undefined) {
    throw new InputError('--workers cannot be used with --queue, which plays no games here; give it to "sim worker"');
  }
  const address = (await import('../../workers/queue/address.js')).parseAddress(queue);
  const { Submitter } = await import('../../workers/queue/submitter.js');
  return new Pool(undefined, undefined, new Submitter(address, notify)).closeAfter(work);
}

/** On a terminal, it takes the place of any progress shown, which is then drawn again below. */
function notify(message: string): void {
  console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${message}`);
}
