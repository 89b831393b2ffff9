import { looksOf } from '../plan/precision.js';
import type { Batch } from '../results/columns.js';
import { withAny } from '../results/recorded.js';
import { scoreInterval } from '../stats/intervals.js';
import type { Tally } from './tally.js';

/** Some of a batch's games, `to` not included. It shares the batch's memory. */
export function sliceOf(batch: Batch, from: number, to: number): Batch {
  if (to - from === batch.count) return batch;
  const columns = Object.entries(batch.columns).map(([name, values]) => [
    name,
    values.subarray(from - batch.first, to - batch.first),
  ]);
  const recorded = withAny(batch.recorded?.slice(from - batch.first, to - batch.first));
  return { first: from, count: to - from, columns: Object.fromEntries(columns), ...recorded };
}

/** Half of the widest interval that an entrant of the field has for its score. */
function widestHalfWidth(tally: Tally): number {
  const intervals = tally.plan.entrants.flatMap(({ against }, place) =>
    against ? [] : [scoreInterval(tally.record([place]))],
  );
  return Math.max(...intervals.map(({ low, high }) => (high - low) / 2));
}

/** Whether a plan with a precision stops at the games counted so far. */
export function hasReachedPrecision(tally: Tally): boolean {
  const { plan, games } = tally;
  const { precision } = plan;
  return precision !== undefined && looksOf(plan, precision).includes(games) && widestHalfWidth(tally) <= precision;
}

/**
 * A plan's batches, as far as its precision asks, or all if it has none. The caller adds each to the tally. They are
 * cut at the looks, so whether to stop is asked of exactly the games before one, whatever the workers or batch sizes.
 */
export async function* untilPrecise(batches: AsyncIterable<Batch>, tally: Tally): AsyncGenerator<Batch> {
  const { precision } = tally.plan;
  if (precision === undefined) return yield* batches;
  const looks = looksOf(tally.plan, precision);
  for await (const batch of batches) {
    const end = batch.first + batch.count;
    let from = batch.first;
    for (const look of looks.filter((games) => games > batch.first && games <= end)) {
      yield sliceOf(batch, from, look);
      if (widestHalfWidth(tally) <= precision) return;
      from = look;
    }
    if (from < end) yield sliceOf(batch, from, end);
  }
}

/** Gives a function that guesses, from the games so far, how many there will be in all. It is for showing progress. */
export function forecaster(tally: Tally): (() => number) | undefined {
  const { precision, games: most } = tally.plan;
  if (precision === undefined) return undefined;
  const looks = looksOf(tally.plan, precision);
  return () => {
    const needed = tally.games * Math.max(1, (widestHalfWidth(tally) / precision) ** 2);
    return Math.min(most, looks.find((games) => games >= needed) ?? most);
  };
}
