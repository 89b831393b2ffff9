import type { Plan } from '../plan/plan.js';
import { clearlyAbove } from '../stats/intervals.js';
import type { StoredRun } from '../store/runs.js';
import { type Filter, narrows, placeOf, tallyFiltered } from './filter.js';
import { closeTo, counted, percent } from './format.js';
import { type Report, reportOf } from './report.js';
import { asShown } from './shown-names.js';
import { type StatMap, statMapOf } from './stat-map.js';
import type { Tally } from './tally.js';

/** A field of a hundred has this many. More would make a page too heavy to open. */
const MOST_MATCHUPS = 10_000;

/** The report of `sim report`, with what the charts add to it. It is made to be shared, so it names no folder. */
export interface Balance extends Omit<Report, 'path'> {
  readonly filter: Filter;
  readonly statMap: StatMap | null;
  /** `null` where there are fewer than two matchups, or too many to list. */
  readonly matchupFinding: string | null;
}

export function balanceOf(run: StoredRun, filter: Filter = {}): Balance {
  const tally = tallyFiltered(run, filter);
  const { path: _path, ...report } = reportOf(run, tally, opponentsUnder(run.manifest.plan, filter));
  const wanted = filter.opponent && tally.plan.entrants[placeOf(tally.plan, filter.opponent)].label;
  const matchups = report.matchups.filter(({ opponent }) => opponent === (wanted ?? opponent));
  const listed = matchups.length > MOST_MATCHUPS ? [] : matchups;
  return {
    ...report,
    // Warnings and titles are about the run as a whole, which a filtered count cannot speak for.
    warnings: narrows(filter) ? [] : report.warnings,
    titles: narrows(filter) ? null : report.titles,
    matchups: listed,
    filter,
    statMap: statMapOf(tally),
    matchupFinding: matchupFinding(tally, asShown({ matchups: listed, shownNames: report.shownNames }).matchups),
  };
}

/** Entrants that a strategy filter leaves out are not opponents: the findings are about choosing among the rest. */
function opponentsUnder(plan: Plan, { opponent }: Filter): number[] {
  if (opponent !== undefined) return [placeOf(plan, opponent)];
  return plan.entrants.flatMap(({ against }, place) => (against ? [place] : []));
}

function matchupFinding(tally: Tally, matchups: Report['matchups']): string | null {
  if (matchups.length < 2) return null;
  const ranked = matchups.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]].map(({ entrant, opponent }) =>
    tally.recordAgainst([placeOf(tally.plan, entrant)], [placeOf(tally.plan, opponent)]),
  );
  if (!clearlyAbove(best, worst, matchups.length)) return 'No matchup stands out beyond noise';
  const [[{ entrant, opponent, score }], close] = [ranked, closeTo(ranked).length];
  const doubt = close === 0 ? '' : `, within noise of ${counted(close, ['other', 'others'])}`;
  return `The best score in a matchup is ${percent(score)}, by ${entrant} against ${opponent}${doubt}`;
}
