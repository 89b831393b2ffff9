import type { RuleChange } from '../plan/plan.js';
import { gamesToSettle, type RangeTest, type TestResult, type TestVerdict } from '../stats/sequential-test.js';
import type { Quantity, Unit } from './quantities.js';

export const CHECK_FORMAT = 1;

/** The answer to one assertion. Rates are from 0 to 1, and `null` stands for a limit that is not there. */
export interface AssertionResult {
  readonly kind: 'drift' | 'target';
  /** Its key in a baseline. */
  readonly figure: string;
  /** The figure in words, where they differ. */
  readonly label?: string | undefined;
  readonly entrant: string | null;
  readonly build: string | null;
  readonly unit: Unit;
  readonly verdict: TestVerdict;
  /** The mean now, and how many values it is of. */
  readonly value: number;
  readonly count: number;
  /** For drift only. */
  readonly before: number | null;
  readonly change: number | null;
  /** The interval and the range allowed: of the change for drift, and of the value for a target. */
  readonly low: number | null;
  readonly high: number | null;
  readonly min: number | null;
  readonly max: number | null;
  /** If inconclusive, the scenario's games in all that should settle it; `null` if no number would. */
  readonly gamesToSettle: number | null;
}

export interface ScenarioResult {
  readonly name: string;
  readonly game: string;
  readonly mode: string;
  readonly title: string;
  readonly noun: readonly [one: string, many: string];
  readonly caveat: string | null;
  readonly verdict: TestVerdict;
  readonly games: number;
  readonly baselineGames: number | null;
  readonly seconds: number;
  readonly findings: readonly AssertionResult[];
  /** What could not be played, or compared with the baseline. A scenario with any does not pass. */
  readonly problems: readonly string[];
  /** From the baseline's rules, and from its entrants' builds and strategies. */
  readonly ruleChanges: readonly RuleChange[];
  readonly entrantChanges: readonly RuleChange[];
  /** Commands: to play the same games again, to play enough to settle what is open, and to renew the baseline. */
  readonly reproduce: string;
  readonly settle: string | null;
  readonly accept: string | null;
}

/** What `sim check --json` prints, and the data folder keeps. */
export interface CheckResult {
  readonly format: number;
  readonly check: string;
  readonly created: string;
  readonly verdict: TestVerdict;
  readonly config: string;
  readonly baseline: string;
  readonly seed: number;
  readonly falseAlarms: number;
  readonly scenarios: readonly ScenarioResult[];
  readonly warnings: readonly string[];
}

export function worstOf(verdicts: readonly TestVerdict[]): TestVerdict {
  return (['fail', 'inconclusive'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'pass';
}

export type Assertion = RangeTest & { readonly quantity: Quantity };

export function assertionResultOf(assertion: Assertion, answer: TestResult, games: number, z: number): AssertionResult {
  const { quantity, baseline } = assertion;
  const { verdict, sample } = answer;
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return {
    kind: baseline === undefined ? 'target' : 'drift',
    figure: quantity.name,
    label: quantity.label,
    entrant: quantity.entrant?.label ?? null,
    build: quantity.entrant?.build ?? null,
    unit: quantity.unit,
    verdict,
    value: sample.mean,
    count: sample.count,
    before: baseline?.mean ?? null,
    change: baseline === undefined ? null : sample.mean - baseline.mean,
    low: finite(answer.low),
    high: finite(answer.high),
    min: finite(assertion.min),
    max: finite(assertion.max),
    gamesToSettle: verdict === 'inconclusive' && sample.count > 0 ? gamesToSettle(assertion, answer, games, z) : null,
  };
}
