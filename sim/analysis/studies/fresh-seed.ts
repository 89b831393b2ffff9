import { SeededDice } from '../../engine/seeded-dice.js';
import { SAMPLE_STREAM } from '../../engine/streams.js';

/** The dice for a search's own draws. Game 0 of this stream draws `--sample`. */
export const searchDice = (seed: number): SeededDice => new SeededDice(seed, 1, SAMPLE_STREAM);

/** Another seed, always the same for this one, on which to measure whatever a search picked. */
export function freshSeedFor(seed: number): number {
  return (seed + new SeededDice(seed, 2, SAMPLE_STREAM).roll(1e9 - 1)) % 1e9;
}
