import { type Answer, gamesToSettle, type Question } from '../../stats/questions.js';
import type { Quantity } from './quantities.js';
import type { Finding } from './result.js';

export type Assertion = Question & { readonly quantity: Quantity };

export function findingOf(assertion: Assertion, answer: Answer, games: number, z: number): Finding {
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
    gamesToSettle: verdict === 'inconclusive' ? gamesToSettle(assertion, answer, games, z) : null,
  };
}
