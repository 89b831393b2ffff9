import type { Entrant } from '../plan/plan.js';
import { clearlyAbove } from '../stats/intervals.js';
import { placesOf, type Standing, standingOf } from './figures.js';
import { listed } from './format.js';
import type { Tally } from './tally.js';

/** The entrants that share one spread of stats, pooled. A team's stats are its members' means. */
export interface Spread extends Standing {
  /** In the order of the game's stats. */
  readonly stats: readonly number[];
  readonly entrants: readonly string[];
}

export interface StatMap {
  readonly spreads: readonly Spread[];
  readonly finding: string;
}

/** How the field's scores go with its stats; `null` unless it has at least two spreads. */
export function statMapOf(tally: Tally): StatMap | null {
  const { entrants, description } = tally.plan;
  const meanStat = ({ members }: Entrant, key: string): number =>
    members.reduce((sum, member) => sum + Number(member[key]), 0) / members.length;
  const groups = new Map<string, { stats: number[]; places: number[] }>();
  for (const place of placesOf(tally, false).filter((each) => tally.record([each]).count > 0)) {
    const stats = description.stats.map(({ key }) => meanStat(entrants[place], key));
    groups.set(`${stats}`, { stats, places: [...(groups.get(`${stats}`)?.places ?? []), place] });
  }
  const all = [...groups.values()];
  if (all.length < 2) return null;

  // Each stat splits the spreads at its mean, and the two halves are compared.
  const leanings = description.stats.map(({ key }, index) => {
    const middle = all.reduce((sum, { stats }) => sum + stats[index], 0) / all.length;
    const [high, low] = [true, false].map((above) =>
      tally.record(all.filter(({ stats }) => stats[index] > middle === above).flatMap(({ places }) => places)),
    );
    const among = 2 * description.stats.length;
    return { key, helps: clearlyAbove(high, low, among), hurts: clearlyAbove(low, high, among) };
  });
  const clause = (leaning: 'helps' | 'hurts', scores: string): string[] => {
    const keys = leanings.filter((each) => each[leaning]).map(({ key }) => key);
    return keys.length === 0 ? [] : [`${listed(keys)} score ${scores}`];
  };
  const clauses = [...clause('helps', 'more'), ...clause('hurts', 'less')];
  return {
    spreads: all.map(({ stats, places }) => ({
      stats,
      entrants: places.map((place) => entrants[place].label),
      ...standingOf(tally.record(places)),
    })),
    finding:
      clauses.length === 0
        ? 'No stat goes with a better score beyond noise'
        : `Builds high in ${clauses.join('; those high in ')}`,
  };
}
