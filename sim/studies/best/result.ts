// What `sim best` finds, and its sentences.

import { withCommas } from '../../base/numbers.js';
import type { Entrant } from '../../plan/plan.js';
import { counted, listed, type Noun, percentWithRange } from '../../reports/format.js';
import type { Score } from '../plans.js';
import type { StudyResult } from '../study.js';

/** A side, as fresh games showed it. */
export interface Retested extends Score, Pick<Entrant, 'label' | 'strategy'> {
  /** For `--entrant`. */
  readonly spec: string;
  readonly members: readonly Readonly<Record<string, string | number>>[];
  /** Its score less the search's first pick's, with a 95% interval. `null` for the first pick itself. */
  readonly difference: { readonly change: number; readonly low: number; readonly high: number } | null;
  /** Whether it differs from the first pick by no more than noise, with Holm's correction. */
  readonly withinNoise: boolean;
}

export interface BestResult extends StudyResult {
  /** In the search's order. Ordering them by their fresh scores would flatter the first. */
  readonly builds: readonly Retested[];
  /** The best of the entrants given, or of the usual field, picked and retested in the same way. */
  readonly yardstick: Retested;
  /** The labels of those that every side played against. */
  readonly against: readonly string[];
  readonly seats: number;
  readonly freshSeed: number;
  readonly search: {
    /** How many sides there are, counting each order of a team. */
    readonly size: number;
    readonly tried: number;
    readonly games: number;
    /** Whether every side raced. */
    readonly exhaustive: boolean;
  };
}

const MOST_NAMED = 3;
/** A whole team's builds would swamp a sentence. */
const LONGEST_LABEL = 70;

const nameOf = ({ label }: Retested, place: number): string =>
  label.length > LONGEST_LABEL ? `pick ${place + 1}` : label;

export function fieldInWords({ against }: Pick<BestResult, 'against'>): string {
  if (against.length === 0) return 'playing alone';
  return `against ${against.length > MOST_NAMED ? `a field of ${against.length}` : listed(against)}`;
}

/** How a side stands to the first pick. */
export function standingInWords({ difference, withinNoise }: Retested): string {
  if (difference === null) return '';
  const points = `${Math.abs(100 * difference.change).toFixed(1)} points`;
  return withinNoise ? 'within noise' : `${points} ${difference.change > 0 ? 'better' : 'worse'}`;
}

export function verdictOf(result: Pick<BestResult, 'builds' | 'against'>, noun: Noun): string {
  const [first, ...others] = result.builds;
  const fresh = counted(first.games, [`fresh ${noun[0]}`, `fresh ${noun[1]}`]);
  const score = `${percentWithRange(first.score, first)} ${fieldInWords(result)} in ${fresh}`;
  const isTeam = first.label.length > LONGEST_LABEL;
  const lead = isTeam ? 'The best team found scores' : `The best found is ${first.label}, which scores`;
  const better = result.builds.flatMap((each, place) =>
    !each.withinNoise && each.score > first.score ? nameOf(each, place) : [],
  );
  const close = others.filter(({ withinNoise }) => withinNoise).length;
  const all = others.length === 1 ? 'The next pick is' : `The next ${others.length} picks are`;
  const some = `Of the next ${others.length} picks, ${close} ${close === 1 ? 'is' : 'are'}`;
  const rivals = close === 0 ? `${all} clearly worse.` : `${close === others.length ? all : some} within noise of it.`;
  const rest = better.length > 0 ? `In those ${noun[1]}, though, ${listed(better)} did clearly better.` : rivals;
  return others.length === 0 ? `${lead} ${score}.` : `${lead} ${score}. ${rest}`;
}

export function searchInWords({ search, freshSeed }: BestResult, noun: Noun): string {
  const size = search.size < 1e12 ? withCommas(search.size) : `about ${search.size.toPrecision(2).replace('e+', 'e')}`;
  const tried = withCommas(search.tried);
  const raced = search.exhaustive ? `all ${tried} sides` : `${tried} of ${size} sides`;
  const doubt = search.exhaustive ? '' : ', so a better one may exist';
  return (
    `The search raced ${raced} in ${counted(search.games, noun)}${doubt}. ` +
    `The picks are in its order, and their figures are from other ${noun[1]}, with seed ${freshSeed}.`
  );
}

export function warningsOf({ builds: [{ score }] }: Pick<BestResult, 'builds'>, unfinished: number): string[] {
  const fate = score > 0.5 ? 'wins' : 'loses';
  return [
    unfinished > 0 && `${withCommas(unfinished)} of the fresh games passed the step limit, and scored nothing.`,
    (score > 0.98 || score < 0.02) &&
      `The best side ${fate} nearly every game, so this field ranks sides poorly. Try another --against.`,
  ].filter((warning) => warning !== false);
}
