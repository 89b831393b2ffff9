import type { Tally } from '../tally.js';
import { type Choice, choicesAmong } from './choices.js';
import type { Finding } from './finding.js';
import { type Payoffs, payoffsOf, Strengths } from './payoffs.js';

/** What every finding is given. Entrants go by their places in the plan. */
export interface Evidence {
  readonly tally: Tally;
  readonly field: readonly number[];
  /** Those that the field is judged against. With none, it is judged against itself. */
  readonly opponents: readonly number[];
  /** The field and then its opponents, with identical entrants pooled. */
  readonly choices: readonly Choice[];
  /** How the field's choices do against each opponent, and over all. There is none unless two of them differ. */
  readonly comparison: { readonly payoffs: Payoffs; readonly strengths: Strengths } | undefined;
}

/** One question that a report answers, in sentences and the figures behind them. */
export interface FindingKind<Found extends Finding> {
  readonly heading: string;
  find(evidence: Evidence): Found;
}

export const NOTHING_TO_COMPARE =
  'There is nothing to compare: it takes two entrants that differ in build or strategy.';

export function evidenceOf(tally: Tally, opponents: readonly number[]): Evidence {
  const field = tally.placesOf(false);
  const [own, rivals] = [choicesAmong(tally, field), choicesAmong(tally, opponents)];
  const payoffs = own.length < 2 ? undefined : payoffsOf(tally, own, rivals);
  const comparison = payoffs && { payoffs, strengths: new Strengths(own, payoffs) };
  return { tally, field, opponents, choices: [...own, ...rivals], comparison };
}
