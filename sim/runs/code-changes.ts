// Whether today's code still plays a stored run's games as they were played.
import { isDeepStrictEqual } from 'node:util';
import type { Pool } from '../../workers/pool.js';
import { range } from '../api/dice.js';
import { leastOf } from '../plan/description.js';
import { describePlay } from '../plan/make-plan.js';
import type { Plan } from '../plan/plan.js';
import { definitionOf } from '../plan/registry.js';
import { type Batch, sameCell } from '../results/columns.js';
import { recordedDifference } from '../results/recorded.js';
import { layoutOf } from '../results/tables.js';
import { readPart } from '../store/arrow-read.js';
import { gamesIn, type Part } from '../store/parts.js';

/** Stored games are played again in a few stretches: a small share of them, within these bounds. */
const SAMPLE = { stretches: 4, share: 1 / 50, fewest: 32, most: 8000 };

export interface ColumnDifference {
  readonly column: string;
  readonly stored: number;
  readonly replayed: number;
}

/** A stored plan, with the versions and the description that today's code gives it. */
export async function asOfToday(plan: Plan): Promise<Plan> {
  return { ...plan, ...describePlay(await definitionOf(plan), plan) };
}

/** The versions that have been raised, each as a clause. Such a change gives other games for the same seed. */
export function versionChanges({ versions: then }: Plan, { versions: now }: Plan): string[] {
  const pairs = [
    ['the dice', then.dice, now.dice],
    ['the game', then.game, now.game],
    ...Object.entries(now.strategies).map(([name, version]) => [name, then.strategies[name], version]),
  ];
  return pairs.flatMap(([what, was, is]) => (was === is ? [] : [`${what} went from version ${was} to ${is}`]));
}

export function sameColumns(then: Plan, now: Plan): boolean {
  const columnsOf = (plan: Plan): unknown =>
    layoutOf({ ...plan, description: leastOf(plan.description) }).map(({ name, categories }) => [name, categories]);
  return isDeepStrictEqual(columnsOf(then), columnsOf(now));
}

/** A run that records nothing is not held to the series that its game has gained. */
export function sameSeries(then: Plan, now: Plan): boolean {
  const seriesOf = ({ description }: Plan): unknown =>
    description.series?.map(({ name, perSeat, standing }) => [name, perSeat, standing]);
  return then.recorded === undefined || isDeepStrictEqual(seriesOf(then), seriesOf(now));
}

/** How one game differs between two batches, in the columns that both have. */
export function differencesIn(game: number, stored: Batch, replayed: Batch): ColumnDifference[] {
  return Object.entries(stored.columns).flatMap(([column, values]) => {
    const [was, is] = [values[game - stored.first], replayed.columns[column]?.[game - replayed.first]];
    return is === undefined || sameCell(was, is) ? [] : [{ column, stored: was, replayed: is }];
  });
}

/** Plays some stored games again, which catches a change that nobody gave a version. It tells the first difference. */
export async function sampleDifference(
  plan: Plan,
  parts: readonly Part[],
  pool: Pool,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const stretches = Math.min(SAMPLE.stretches, parts.length);
  const games = Math.min(SAMPLE.most, Math.max(SAMPLE.fewest, gamesIn(parts) * SAMPLE.share));
  for (const stretch of range(stretches)) {
    const stored = readPart(plan, parts[Math.floor((stretch * parts.length) / stretches)]);
    const to = stored.first + Math.min(stored.count, Math.ceil(games / stretches));
    for await (const replayed of pool.play(plan, { from: stored.first, to, signal })) {
      for (let game = replayed.first; game < replayed.first + replayed.count; game++) {
        const [first] = differencesIn(game, stored, replayed);
        if (first) return `in game ${game}, ${first.column} was ${first.stored} and is now ${first.replayed}`;
        const differing = recordedDifference(game, stored, replayed);
        if (differing) return `in game ${game}, the ${differing} are not as stored`;
      }
    }
  }
  return undefined;
}
