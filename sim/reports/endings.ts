// Who sat where and how they did. Games of two end in few ways, so each way is counted once, with its number of games.
import { type Column, newColumn, RESULTS, typeOf } from '../results/columns.js';

/** Columns are by seat. A row stands for `times` games. */
export interface Endings {
  readonly entrants: readonly Column[];
  readonly results: readonly Column[];
  /** How many sides shared the best result. */
  readonly top: Column;
  /** The sides that had some flag, or no columns. */
  readonly flags: readonly Column[];
  readonly times: Int32Array;
}

type Games = Omit<Endings, 'times'>;

/**
 * Makes one row of the games that ended alike, where there are enough of them to be worth it. Only games of two are
 * folded: a draw's halves add up alike in any order, and thirds do not.
 */
export function folded(games: Games, entrantCount: number): Endings {
  const { entrants, results, top, flags } = games;
  const ways = (entrantCount * RESULTS.length * 2) ** 2;
  if (entrants.length !== 2 || ways > 4 * top.length) return { ...games, times: new Int32Array(top.length).fill(1) };

  const counts = new Int32Array(ways);
  const { rows, keys } = countWays(games, entrantCount, counts);
  const kept = (column: Column): Column => pick(column, rows);
  return {
    entrants: entrants.map(kept),
    results: results.map(kept),
    top: kept(top),
    flags: flags.map(kept),
    times: pick(counts, keys),
  };
}

/** Gives the key of each way that was seen, and its first row. */
function countWays(games: Games, entrantCount: number, counts: Int32Array): { rows: number[]; keys: number[] } {
  const [one, other] = games.entrants;
  const [oneResult, otherResult] = games.results;
  const [oneFlag = new Uint8Array(one.length), otherFlag = oneFlag] = games.flags;
  const [rows, keys]: number[][] = [[], []];
  for (let row = 0; row < one.length; row++) {
    const ending = (oneResult[row] << 4) | (otherResult[row] << 2) | (oneFlag[row] << 1) | otherFlag[row];
    const key = ((one[row] * entrantCount + other[row]) << 6) | ending;
    if (counts[key]++ > 0) continue;
    rows.push(row);
    keys.push(key);
  }
  return { rows, keys };
}

function pick<Values extends Column>(values: Values, rows: readonly number[]): Values {
  const picked = newColumn(typeOf(values), rows.length);
  for (let place = 0; place < rows.length; place++) picked[place] = values[rows[place]];
  return picked as Values;
}
