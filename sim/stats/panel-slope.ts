// The slope of one value on another, where each game gives several pairs and some groups run higher than others.
import type { Interval } from './intervals.js';
import { tFor } from './linear.js';

/** Games and groups are numbered from 0. */
export interface Observation {
  readonly game: number;
  readonly group: number;
  readonly x: number;
  readonly y: number;
}

const FEWEST_DEGREES = 20;
const MOST_ROUNDS = 200;
const SETTLED = 1e-9;

const sizeOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value * value, 0);

/** Takes from each value the mean of those with its key, and gives the sum of the squares of what it took. */
function removeMeans(values: Float64Array, keys: Int32Array, keyCount: number): number {
  const [sums, counts] = [new Float64Array(keyCount), new Float64Array(keyCount)];
  for (let row = 0; row < values.length; row++) {
    sums[keys[row]] += values[row];
    counts[keys[row]]++;
  }
  let taken = 0;
  for (let row = 0; row < values.length; row++) {
    const mean = sums[keys[row]] / counts[keys[row]];
    values[row] -= mean;
    taken += mean * mean;
  }
  return taken;
}

/**
 * A least-squares slope with a level of its own for every game and every group (two-way fixed effects), and its 95%
 * interval with the game as the unit of chance. `groupLevels` is how many levels the groups add to the games'. There is
 * none if `x` never varies but by those levels, or too little is left over to judge by.
 */
export function panelSlope(
  all: readonly Observation[],
  groupLevels: number,
): (Interval & { slope: number }) | undefined {
  const [games, groups] = (['game', 'group'] as const).map((key) => Int32Array.from(all, (each) => each[key]));
  const [gameCount, groupCount] = [games, groups].map((keys) => keys.reduce((most, key) => Math.max(most, key + 1), 0));
  const withinGames = all.length - gameCount;
  const freedom = withinGames - groupLevels - 1;
  if (Math.min(freedom, gameCount - 1) < FEWEST_DEGREES) return undefined;

  const [[x, spreadOfX], [y]] = (['x', 'y'] as const).map((key): [Float64Array, number] => {
    const values = Float64Array.from(all, (each) => each[key]);
    removeMeans(values, games, gameCount);
    const spread = sizeOf(values);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const taken = removeMeans(values, groups, groupCount) + removeMeans(values, games, gameCount);
      if (taken <= SETTLED ** 2 * spread) break;
    }
    return [values, spread];
  });
  const size = sizeOf(x);
  if (size <= SETTLED * spreadOfX) return undefined;
  const slope = x.reduce((sum, value, row) => sum + value * y[row], 0) / size;
  const byGame = new Float64Array(gameCount);
  for (let row = 0; row < x.length; row++) byGame[games[row]] += x[row] * (y[row] - slope * x[row]);
  const error = Math.sqrt((sizeOf(byGame) * withinGames) / freedom) / size;
  const half = tFor(0.95, Math.min(freedom, gameCount - 1)) * error;
  return { slope, low: slope - half, high: slope + half };
}
