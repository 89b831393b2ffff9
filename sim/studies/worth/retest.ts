// Measures again, on fresh games, whatever the first measurement singled out.
import { adaptedToBans } from '../../../workers/learn-ahead.js';
import type { Ban, Bans, Plan } from '../../plan/plan.js';
import { FREE_SCORE, lossColumn } from '../../results/bans.js';
import { pairedScoreDifference } from '../../stats/differences.js';
import type { Moments } from '../../stats/intervals.js';
import { Jackknife } from '../../stats/jackknife.js';
import type { Session } from '../session.js';
import { bansFor, combinationOf, type Pair } from './combinations.js';
import type { Combination, OptionWorth, Worth } from './result.js';

export function worthOf(losses: Moments): Worth {
  const { change, low, high } = pairedScoreDifference(losses);
  return { worth: change, low, high };
}

export interface Retest {
  readonly singles: readonly string[];
  /** Those of the singles that a `learned` side is to learn to do without. */
  readonly adapting: readonly string[];
  readonly pairs: readonly Pair[];
}

export interface Retested {
  readonly byLabel: ReadonlyMap<string, Worth & Pick<OptionWorth, 'beforeAdapting'>>;
  readonly combinations: readonly Combination[];
}

/** `plan` is on a seed that has had no part in what is retested. */
export async function retest(plan: Plan, wanted: Retest, games: number, session: Session): Promise<Retested> {
  const { singles, adapting, pairs } = wanted;
  const bans = new Map<string, Ban>();
  const placeOf = (ban: Ban): number => {
    const id = JSON.stringify(ban);
    return [...bans.set(id, ban).keys()].indexOf(id);
  };
  // More practice against one opponent is a gain in itself, so the adapted are measured against one who had only that.
  const lists = adapting.length === 0 ? [] : [[], ...adapting.map((label) => [label])];
  const { learned, players } = await adaptedToBans(plan, lists, session.pool, {
    ...session.options,
    signal: session.signal,
  });
  const [control, ...adapted] = lists.map((options, place) => placeOf({ options, strategy: players[place] }));
  const alone = singles.map((label) => placeOf({ options: [label] }));
  const ofPairs = pairs.map((pair) => bansFor(pair).map(placeOf));

  const each = [...bans.values()];
  const moments = (): { count: number; sum: number; squares: number } => ({ count: games, sum: 0, squares: 0 });
  const [losses, adaptedLosses] = [alone.map(moments), adapted.map(moments)];
  const add = (to: ReturnType<typeof moments>, loss: number): void => {
    to.sum += loss;
    to.squares += loss * loss;
  };
  // The free score, each ban's loss, and the games.
  const totals = new Jackknife(each.length + 2);
  const banned: Plan = { ...plan, ...(learned && { learned }), bans: { ...(plan.bans as Bans), each } };
  for await (const { first, count, columns } of session.batches(banned, 0, each.length === 0 ? 0 : games)) {
    const values = [columns[FREE_SCORE], ...each.map((_, place) => columns[lossColumn(place)])];
    for (let row = 0; row < count; row++) {
      const lossUnder = (place: number): number => values[place + 1][row];
      totals.begin(first + row);
      for (let key = 0; key < values.length; key++) totals.add(key, values[key][row]);
      totals.add(values.length);
      for (const [at, place] of alone.entries()) add(losses[at], lossUnder(place));
      for (const [at, place] of adapted.entries()) add(adaptedLosses[at], lossUnder(place) - lossUnder(control));
    }
  }

  const figures = singles.map((label, at) => {
    const [fixed, place] = [worthOf(losses[at]), adapting.indexOf(label)];
    return [label, place < 0 ? fixed : { ...worthOf(adaptedLosses[place]), beforeAdapting: fixed }] as const;
  });
  const combinations = pairs.flatMap(
    (pair, at) =>
      combinationOf(
        pair,
        totals,
        ofPairs[at].map((place) => place + 1),
        each.length + 1,
      ) ?? [],
  );
  return { byLabel: new Map(figures), combinations: combinations.sort((a, b) => b.overlap.worth - a.overlap.worth) };
}
