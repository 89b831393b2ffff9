import type { Entrant, Plan } from '../plan/plan.js';
import type { ShownNames } from '../reports/shown-names.js';
import type { Showing } from '../solver/answers.js';
import type { PolicyChart } from '../solver/chart-maker.js';
import type { Odds } from '../solver/solution.js';

/** Odds with their mean score: a win is 1, and a draw is shared. */
export interface ScoredOdds extends Odds {
  readonly score: number;
}

/** The odds with the strategies given. */
export interface PlayedOdds extends ScoredOdds {
  /** The odds if every side played perfectly. `null` where that cannot be worked out, as in a game with secrets. */
  readonly perfect: ScoredOdds | null;
}

/** From `a`'s side, and averaged over the seats that a simulation gives it. */
export interface ExactMatchup extends PlayedOdds {
  readonly a: string;
  /** `null` in a game for one. */
  readonly b: string | null;
  /** With `a` in each of its seats. */
  readonly bySeat: readonly (PlayedOdds & { readonly seat: number })[];
  readonly positions: number;
  /** By strategy: the score that each side gives away by using it against perfect play. */
  readonly givesAway: { readonly a: Readonly<Record<string, number>>; readonly b: Readonly<Record<string, number>> };
}

/** Averaged over the entrant's matchups, as its score in a simulation is. */
export type ExactEntrant = Pick<Entrant, 'label' | 'build' | 'strategy' | 'members'> & PlayedOdds;

/** `score` and `givesAway` are for one who plays by the chart in that seat. */
export interface EntrantChart extends PolicyChart, Showing {
  readonly entrant: string;
  readonly opponent: string | null;
  readonly seat: number;
}

/** What `sim solve` finds, as plain data. */
export interface ExactOdds extends Pick<Plan, 'game' | 'mode' | 'seats' | 'ruleChanges' | 'description'> {
  readonly matchups: readonly ExactMatchup[];
  /** The field, in the order given. */
  readonly entrants: readonly ExactEntrant[];
  /** Those it plays against, if it does not play among itself. */
  readonly against: readonly ExactEntrant[];
  /** Each strategy against perfect play, averaged over the field's matchups. The best comes first. */
  readonly strategies: readonly (Showing & { readonly strategy: string })[];
  /** Strategies that have no such figure, and why. */
  readonly passedOver: readonly { readonly strategy: string; readonly reason: string }[];
  /** Perfect play for the sides of the first matchup, if the game has a `chart`. */
  readonly charts: readonly EntrantChart[];
  /** The game's own `stepLimit`, if it has one. A simulation stops there, but exact odds play every game out. */
  readonly ignoredStepLimit: number | null;
  /** How many solutions were worked out, and how many came from the cache. */
  readonly solved: number;
  readonly cached: number;
  readonly shownNames: ShownNames;
}
