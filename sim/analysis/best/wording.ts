import { withCommas } from '../../plan/numbers.js';
import { counted, listed, percentWithRange } from '../format.js';
import type { BestResult, Retested } from './result.js';

type Noun = readonly [string, string];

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
  const lead =
    first.label.length > LONGEST_LABEL
      ? 'The best team found scores'
      : `The best found is ${first.label}, which scores`;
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
  const raced = search.exhaustive
    ? `all ${withCommas(search.tried)} sides`
    : `${withCommas(search.tried)} of ${size} sides`;
  const doubt = search.exhaustive ? '' : ', so a better one may exist';
  return (
    `The search raced ${raced} in ${counted(search.games, noun)}${doubt}. ` +
    `The picks are in its order, and their figures are from other ${noun[1]}, with seed ${freshSeed}.`
  );
}
