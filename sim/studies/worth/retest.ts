// Measures again, on fresh games, whatever the first measurement singled out.
import { adaptedToBans } from '../../../workers/learn-ahead.js';
import type { Ban, Bans, Plan } from '../../plan/plan.js';
import { BanTally } from '../../reports/ban-tally.js';
import { FREE_SCORE, lossColumn } from '../../results/bans.js';
import { Jackknife } from '../../stats/jackknife.js';
import type { Session } from '../session.js';
import { bansFor, combinationOf, type Pair } from './combinations.js';
import { groupsOf, groupWorths, worthOf } from './groups.js';
import type { Combination, OptionWorth, Worth } from './result.js';

export interface Retest {
  readonly singles: readonly string[];
  /** Those of the singles that a `learned` side is to learn to do without. */
  readonly adapting: readonly string[];
  readonly pairs: readonly Pair[];
  /** Options that seem worth nothing, each with what is taken in its place. */
  readonly replaced: readonly Pair[];
}

export interface Retested {
  readonly byLabel: ReadonlyMap<string, Worth & Pick<OptionWorth, 'beforeAdapting' | 'groups'>>;
  /** With nothing banned, if any game was played. */
  readonly score: number | undefined;
  /** What each of `replaced` costs, banned together. */
  readonly together: readonly Worth[];
  readonly combinations: readonly Combination[];
}

/** `plan` is on a seed that has had no part in what is retested. */
export async function retest(plan: Plan, wanted: Retest, games: number, session: Session): Promise<Retested> {
  const { singles, adapting, pairs, replaced } = wanted;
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
  const ofReplaced = replaced.map((options) => placeOf({ options: options.toSorted() }));

  const each = [...bans.values()];
  const adaptedLosses = adapted.map(() => ({ count: games, sum: 0, squares: 0 }));
  // The free score, each ban's loss, and the games.
  const totals = new Jackknife(each.length + 2);
  const banned: Plan = { ...plan, ...(learned && { learned }), bans: { ...(plan.bans as Bans), each } };
  const tally = new BanTally(banned.bans as Bans);
  for await (const batch of session.batches(banned, 0, each.length === 0 ? 0 : games)) {
    const { first, count, columns } = batch;
    tally.add(batch);
    const values = [columns[FREE_SCORE], ...each.map((_, place) => columns[lossColumn(place)])];
    for (let row = 0; row < count; row++) {
      const lossUnder = (place: number): number => values[place + 1][row];
      totals.begin(first + row);
      for (let key = 0; key < values.length; key++) totals.add(key, values[key][row]);
      totals.add(values.length);
      for (const [at, place] of adapted.entries()) {
        const loss = lossUnder(place) - lossUnder(control);
        adaptedLosses[at].sum += loss;
        adaptedLosses[at].squares += loss * loss;
      }
    }
  }

  const figures = singles.map((label, at) => {
    const [fixed, place] = [worthOf(tally.loss(alone[at])), adapting.indexOf(label)];
    const figure = place < 0 ? fixed : { ...worthOf(adaptedLosses[place]), beforeAdapting: fixed };
    return [label, { ...figure, groups: groupWorths(groupsOf(plan), tally, alone[at]) }] as const;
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
  return {
    byLabel: new Map(figures),
    score: each.length === 0 ? undefined : tally.free().sum / games,
    together: ofReplaced.map((place) => worthOf(tally.loss(place))),
    combinations: combinations.sort((a, b) => b.overlap.worth - a.overlap.worth),
  };
}
