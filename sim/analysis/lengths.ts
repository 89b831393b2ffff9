import { range } from '../engine/draw.js';
import { type Rate, rateOf } from '../stats/intervals.js';
import { withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';
import { wideGames } from '../store/tables.js';
import type { Filter } from './filter.js';
import { conditionOf, lengthField } from './selection.js';

const MOST_BINS = 48;
/** The longest games, up to this share, go in the last bin, so that one marathon does not squash the rest. */
const TAIL = 0.001;

/** The games that last from `from`, up to but not including `to`. All bins are as wide, but for the last. */
export interface LengthBin extends Rate {
  readonly from: number;
  readonly to: number;
}

/** Empty if the game has no measure of length. */
export async function lengthsOf(run: StoredRun, filter: Filter = {}): Promise<LengthBin[]> {
  const { plan } = run.manifest;
  if (plan.description.length === undefined) return [];
  const sql = `SELECT floor(${lengthField(plan)}) AS length, count(*) AS games
    FROM ${wideGames(run)} WHERE ${conditionOf(plan, filter)} GROUP BY 1 ORDER BY 1`;
  const rows = await withDatabase([run], (database) => database.rows(sql));
  return binned(rows as { length: number; games: number }[]);
}

function binned(rows: readonly { length: number; games: number }[]): LengthBin[] {
  if (rows.length === 0) return [];
  const total = rows.reduce((sum, { games }) => sum + games, 0);
  const [shortest, longest] = [rows[0].length, rows[rows.length - 1].length];
  let longer = total;
  const { length: usualLongest } = rows.find(({ games }) => {
    longer -= games;
    return longer <= TAIL * total;
  }) as (typeof rows)[number];
  const width = Math.ceil((usualLongest - shortest + 1) / MOST_BINS);
  const last = Math.floor((usualLongest - shortest) / width);
  const counts = range(last + 1).fill(0);
  for (const { length, games } of rows) counts[Math.min(last, Math.floor((length - shortest) / width))] += games;
  return counts.map((count, bin) => {
    const from = shortest + bin * width;
    return { from, to: bin === last ? Math.max(from + width, longest + 1) : from + width, ...rateOf(count, total) };
  });
}
