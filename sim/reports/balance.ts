import { groupBy } from '../base/key-paths.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { clearlyAbove } from '../stats/intervals.js';
import type { StoredRun } from '../store/runs.js';
import { withAttention } from './attention/attention.js';
import type { Attended, Concern, ConcernKind } from './attention/concern.js';
import { firstGameOf } from './attention/examples.js';
import { type Standing, standingOf } from './figures.js';
import { type Filter, narrows, placeOf, tallyFiltered } from './filter.js';
import { byScore, closeTo, counted, percent } from './format.js';
import { type Report, reportOf } from './report.js';
import { asShown } from './shown-names.js';
import type { Tally } from './tally.js';

/** A field of a hundred has this many. More would make a page too heavy to open. */
const MOST_MATCHUPS = 10_000;

/** The report of `sim report`, with what the charts add to it. It is made to be shared, so it names no folder. */
interface Balance extends Omit<Attended<Report>, 'path'> {
  readonly filter: Filter;
  /** By concern, the number of the first game that shows it. */
  readonly examples: Partial<Record<ConcernKind, number>>;
  readonly statMap: StatMap | null;
  /** `null` where there are fewer than two matchups, or too many to list. */
  readonly matchupFinding: string | null;
}

export function balanceOf(run: StoredRun, filter: Filter = {}): Balance {
  const tally = tallyFiltered(run, filter);
  const scope = { opponents: opponentsUnder(run.manifest.plan, filter), narrowed: narrows(filter) };
  const { path: _path, ...report } = withAttention(reportOf(run, tally, scope.opponents), scope);
  const wanted = filter.opponent && tally.plan.entrants[placeOf(tally.plan, filter.opponent)].label;
  const matchups = report.matchups.filter(({ opponent }) => opponent === (wanted ?? opponent));
  const listed = matchups.length > MOST_MATCHUPS ? [] : matchups;
  return {
    ...report,
    // Warnings and titles are about the run as a whole, which a filtered count cannot speak for.
    warnings: narrows(filter) ? [] : report.warnings,
    repeats: narrows(filter) ? null : report.repeats,
    titles: narrows(filter) ? null : report.titles,
    matchups: listed,
    filter,
    examples: examplesOf(run, report.attention?.concerns ?? [], filter),
    statMap: statMapOf(tally),
    matchupFinding: matchupFinding(tally, asShown({ matchups: listed, shownNames: report.shownNames }).matchups),
  };
}

function examplesOf(run: StoredRun, concerns: readonly Concern[], filter: Filter): Balance['examples'] {
  const found = concerns.flatMap(({ kind, steps }) =>
    steps.flatMap((step) => (step.kind === 'games' ? [[kind, firstGameOf(run, step.games, filter)]] : [])),
  );
  return Object.fromEntries(found);
}

/** Entrants that a strategy filter leaves out are not opponents: the findings are about choosing among the rest. */
function opponentsUnder(plan: Plan, { opponent }: Filter): number[] {
  if (opponent !== undefined) return [placeOf(plan, opponent)];
  return plan.entrants.flatMap(({ against }, place) => (against ? [place] : []));
}

function matchupFinding(tally: Tally, matchups: Report['matchups']): string | null {
  if (matchups.length < 2) return null;
  const ranked = byScore(matchups);
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]].map(({ entrant, opponent }) =>
    tally.recordAgainst([placeOf(tally.plan, entrant)], [placeOf(tally.plan, opponent)]),
  );
  if (!clearlyAbove(best, worst, matchups.length)) return 'No matchup stands out beyond noise';
  const [[{ entrant, opponent, score }], close] = [ranked, closeTo(ranked).length];
  const doubt = close === 0 ? '' : `, within noise of ${counted(close, ['other', 'others'])}`;
  return `The best score in a matchup is ${percent(score)}, by ${entrant} against ${opponent}${doubt}`;
}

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
function statMapOf(tally: Tally): StatMap | null {
  const { entrants, description } = tally.plan;
  const meanStat = ({ members }: Entrant, key: string): number =>
    members.reduce((sum, member) => sum + Number(member[key]), 0) / members.length;
  const statsOf = (place: number): number[] => description.stats.map(({ key }) => meanStat(entrants[place], key));
  const played = tally.placesOf(false).filter((place) => tally.record([place]).count > 0);
  const groups = groupBy(played, (place) => `${statsOf(place)}`);
  const all = [...groups.values()].map((places) => ({ stats: statsOf(places[0]), places }));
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
    return widest ? `high in ${widest.key} score ${(sign * widest.points).toFixed(1)} points ${side} the rest` : [];
  });
  return clauses.length === 0 ? 'No stat goes with a better score beyond noise' : `Builds ${clauses.join('; those ')}`;
}
