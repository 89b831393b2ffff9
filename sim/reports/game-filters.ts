// Which filters could tell some of a run's games from the rest.
import { baseName } from '../plan/guesswork.js';
import type { Entrant, Plan } from '../plan/plan.js';
import type { RESULTS } from '../results/columns.js';
import { namesIn } from './shown-names.js';

type Result = (typeof RESULTS)[number];

const OFFERED: readonly Result[] = ['win', 'draw', 'loss', 'unfinished'];

export interface GameFilters {
  readonly entrant: readonly string[];
  readonly opponent: readonly string[];
  readonly result: readonly Result[];
}

/** A game may read a name that the designer gave, but not one that was rolled. */
const kindOf = (entrant: Entrant): string =>
  JSON.stringify([baseName(entrant), entrant.build, entrant.strategy, entrant.extras]);

/** `occurring` are the results that some side has had. `isFollowing` is whether a side has been picked already. */
export function filtersFor(plan: Plan, occurring: readonly Result[], isFollowing: boolean): GameFilters {
  const { entrants, seats } = plan;
  const names = namesIn(plan);
  const [field, against] = [false, true].map((side) => entrants.filter((entrant) => entrant.against === side));
  const namesOf = (some: readonly Entrant[]): string[] =>
    new Set(some.map(kindOf)).size > 1 ? some.map((entrant) => names[entrants.indexOf(entrant)]) : [];
  const [rivals, places] = against.length > 0 ? [against, seats - 1] : [field, seats];
  // Among the field alone, whenever one side loses another wins.
  const hasOneSide = isFollowing || seats === 1 || against.length > 0;
  const results = OFFERED.filter((result) => occurring.includes(result));
  const telling = hasOneSide ? results : results.filter((result) => result === 'draw' || result === 'unfinished');
  return {
    entrant: namesOf(field),
    opponent: seats > 1 && rivals.length > places ? namesOf(rivals) : [],
    result: results.length > 1 ? telling : [],
  };
}
