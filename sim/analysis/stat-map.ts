import type { Entrant } from '../plan/plan.js';
import { clearlyAbove } from '../stats/intervals.js';
import { type Standing, standingOf } from './figures.js';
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

interface Group {
  readonly stats: readonly number[];
  readonly places: readonly number[];
}

/** How the field's scores go with its stats; `null` unless it has at least two spreads. */
export function statMapOf(tally: Tally): StatMap | null {
  const { entrants, description } = tally.plan;
  const meanStat = ({ members }: Entrant, key: string): number =>
    members.reduce((sum, member) => sum + Number(member[key]), 0) / members.length;
  const groups = new Map<string, Group>();
  for (const place of tally.placesOf(false).filter((each) => tally.record([each]).count > 0)) {
    const stats = description.stats.map(({ key }) => meanStat(entrants[place], key));
    groups.set(`${stats}`, { stats, places: [...(groups.get(`${stats}`)?.places ?? []), place] });
  }
  const all = [...groups.values()];
  if (all.length < 2) return null;

  return {
    spreads: all.map(({ stats, places }) => ({
      stats,
      entrants: places.map((place) => entrants[place].label),
      ...standingOf(tally.record(places)),
    })),
    finding: findingOn(tally, all),
  };
}

/** Each stat splits the spreads at its mean. The finding names the widest gap each way that is beyond noise. */
function findingOn(tally: Tally, groups: readonly Group[]): string {
  const { stats } = tally.plan.description;
  const gaps = stats.flatMap(({ key }, index) => {
    const middle = groups.reduce((sum, group) => sum + group.stats[index], 0) / groups.length;
    const [high, low] = [true, false].map((above) =>
      tally.record(groups.filter((group) => group.stats[index] > middle === above).flatMap(({ places }) => places)),
    );
    const clear = clearlyAbove(high, low, 2 * stats.length) || clearlyAbove(low, high, 2 * stats.length);
    return clear ? [{ key, points: 100 * (high.sum / high.count - low.sum / low.count) }] : [];
  });
  const clauses = [1, -1].flatMap((sign) => {
    const [widest] = gaps.filter(({ points }) => sign * points > 0).sort((a, b) => sign * (b.points - a.points));
    const side = sign > 0 ? 'above' : 'below';
    return widest === undefined
      ? []
      : [`high in ${widest.key} score ${(sign * widest.points).toFixed(1)} points ${side} the rest`];
  });
  return clauses.length === 0 ? 'No stat goes with a better score beyond noise' : `Builds ${clauses.join('; those ')}`;
}
