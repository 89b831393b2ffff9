import type { Pool } from '../../workers/pool.js';
import { Tally } from '../reports/tally.js';
import type { Scenario } from './suite.js';

export interface CheckPlayOptions {
  /** Stops the work by throwing its reason. Nothing is then stored. */
  readonly signal?: AbortSignal | undefined;
  onProgress?(scenario: string, games: number): void;
}

/** Games of one seed, counted from game `first`. */
interface PlayedLook {
  readonly seed: number;
  readonly first: number;
  readonly looks: readonly number[];
}

/** Yields the running tally at each look. It plays on only when asked for the next. */
export async function* playLooks(
  { name, plan }: Scenario,
  { seed, first, looks }: PlayedLook,
  pool: Pool,
  { signal, onProgress }: CheckPlayOptions,
): AsyncGenerator<Tally> {
  const tally = new Tally({ ...plan, seed });
  for (const look of looks) {
    for await (const batch of pool.play(tally.plan, { from: first + tally.games, to: first + look, signal })) {
      tally.add(batch);
      onProgress?.(name, tally.games);
    }
    signal?.throwIfAborted();
    yield tally;
  }
}
