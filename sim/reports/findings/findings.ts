import { asLabelled } from '../shown-names.js';
import type { Tally } from '../tally.js';
import { COUNTERS } from './counters.js';
import { CYCLES } from './cycles.js';
import { DECIDED } from './decided.js';
import { DOMINANCE } from './dominance.js';
import { evidenceOf } from './evidence.js';
import { LEAD_CHANGES } from './lead-changes.js';
import { MIX } from './mix.js';
import { PACING } from './pacing.js';
import { RARE_ACTIONS } from './rare-actions.js';
import { RUNAWAY } from './runaway.js';
import { STAT_WORTH } from './stat-worth.js';

/** Every finding, by its key in the JSON, in the order shown. */
const FINDINGS = {
  dominance: DOMINANCE,
  counters: COUNTERS,
  cycles: CYCLES,
  mix: MIX,
  statWorth: STAT_WORTH,
  rareActions: RARE_ACTIONS,
  pacing: PACING,
  leadChanges: LEAD_CHANGES,
  runaway: RUNAWAY,
  decided: DECIDED,
};

export type FindingName = keyof typeof FINDINGS;

/** What a designer can act on. */
export type Findings = {
  /** Entrants with one build and strategy. They are pooled, and go by the first label. */
  readonly identical: readonly (readonly string[])[];
} & { readonly [Name in FindingName]: ReturnType<(typeof FINDINGS)[Name]['find']> & { readonly heading: string } };

/** `opponents` are the places of those that the field is judged against. With none, it is judged against itself. */
export function findingsOf(tally: Tally, opponents: readonly number[] = tally.placesOf(true)): Findings | null {
  if (tally.games === 0) return null;
  const evidence = evidenceOf(tally, opponents);
  const found = Object.entries(FINDINGS).map(([name, { heading, find }]) => [name, { heading, ...find(evidence) }]);
  const pooled = evidence.choices.filter(({ places }) => places.length > 1);
  return {
    identical: pooled.map(({ places }) => places.map((place) => tally.plan.entrants[place].label)),
    ...asLabelled(Object.fromEntries(found), tally.plan),
  };
}
