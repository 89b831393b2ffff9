import type { Tally } from '../tally.js';
import { type Choice, choicesAmong } from './choices.js';
import { type Payoffs, payoffsOf, Strengths } from './payoffs.js';

/** How the field's choices do against each opponent, and over all. */
export type ChoiceComparison = { readonly payoffs: Payoffs; readonly strengths: Strengths };

/** What every finding is given. Entrants go by their places in the plan. */
export interface Evidence {
  readonly tally: Tally;
  readonly field: readonly number[];
  /** Those that the field is judged against. With none, it is judged against itself. */
  readonly opponents: readonly number[];
  /** The field and then its opponents, with identical entrants pooled. */
  readonly choices: readonly Choice[];
  /** There is none unless two of the choices differ. */
  readonly comparison: ChoiceComparison | undefined;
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

/** A finding in words. Each kind adds its own figures. */
export interface Finding {
  /** Never empty: where there is nothing to find, or no way to tell, the first says so. */
  readonly sentences: readonly string[];
  /** How to read them. */
  readonly note: string | null;
}

const MOST_NAMED = 4;

export const only = (sentence: string): Finding => ({ sentences: [sentence], note: null });

/** The first few of some sentences, and then where the rest are. */
export function abridged(sentences: readonly string[], most: number = MOST_NAMED): string[] {
  if (sentences.length <= most + 1) return [...sentences];
  return [...sentences.slice(0, most), `There are ${sentences.length - most} more.`];
}

/** The item with the highest measure; the first of equals. */
export function highest<T>(items: readonly T[], measure: (item: T) => number): T {
  return items.reduce((best, item) => (measure(item) > measure(best) ? item : best));
}
