import { asLabelled } from '../shown-names.js';
import type { Tally } from '../tally.js';
import { type Choice, choicesAmong } from './choices.js';
import { type Counters, countersOf, noCounters } from './counters.js';
import { type Cycles, cyclesOf, noCycles } from './cycles.js';
import { type Dominance, dominanceOf } from './dominance.js';
import { only } from './finding.js';
import { type Mix, mixOf, noMix } from './mix.js';
import { type Pacing, pacingOf } from './pacing.js';
import { payoffsOf, Strengths } from './payoffs.js';
import { type RareActions, rareActionsOf } from './rare-actions.js';
import { noStatWorth, type StatWorth, statWorthOf } from './stat-worth.js';

/** What a designer can act on, as sentences and the figures behind them. */
export interface Findings {
  /** Entrants with one build and strategy. They are pooled, and go by the first label. */
  readonly identical: readonly (readonly string[])[];
  readonly dominance: Dominance;
  readonly counters: Counters;
  readonly cycles: Cycles;
  readonly mix: Mix;
  readonly statWorth: StatWorth;
  readonly rareActions: RareActions;
  readonly pacing: Pacing;
}

/** `opponents` are the places of those that the field is judged against. With none, it is judged against itself. */
export function findingsOf(tally: Tally, opponents: readonly number[] = tally.placesOf(true)): Findings | null {
  if (tally.games === 0) return null;
  const places = tally.placesOf(false);
  const [field, rivals] = [choicesAmong(tally, places), choicesAmong(tally, opponents)];
  const pooled = [...field, ...rivals].filter((choice) => choice.places.length > 1);
  return {
    identical: pooled.map((choice) => choice.places.map((place) => tally.plan.entrants[place].label)),
    ...asLabelled(comparisonsOf(tally, field, rivals), tally.plan),
    rareActions: rareActionsOf(tally, places, opponents),
    pacing: pacingOf(tally),
  };
}

type Comparisons = Omit<Findings, 'identical' | 'rareActions' | 'pacing'>;

function comparisonsOf(tally: Tally, field: readonly Choice[], rivals: readonly Choice[]): Comparisons {
  if (field.length < 2) {
    const why = 'There is nothing to compare: it takes two entrants that differ in build or strategy.';
    return {
      dominance: { ...only(why), dominant: null, leadPerGap: 1, dominated: [] },
      counters: noCounters(why),
      cycles: noCycles(why),
      mix: noMix(why),
      statWorth: noStatWorth(why),
    };
  }
  const payoffs = payoffsOf(tally, field, rivals);
  const strengths = new Strengths(field, payoffs);
  const dominance = dominanceOf(payoffs);
  return {
    dominance,
    counters: countersOf(payoffs, strengths),
    cycles: cyclesOf(payoffs),
    mix: mixOf(payoffs, tally, dominance.dominated),
    statWorth: statWorthOf(strengths, tally.plan.description),
  };
}
