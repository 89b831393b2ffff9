import { percentWithRange } from '../format.js';
import type { Payoff, Payoffs } from './payoffs.js';
import { ALL_AT_ONCE, pointsWithRange } from './topic.js';

/** A matchup from its winner's side. */
export type Result = Omit<Payoff, 'variance'>;

export const resultOf = ({ score, low, high, games }: Payoff): Result => ({ score, low, high, games });

/** `56.1% (54.0–58.2%)`; or, where others shared the table, `a lead of 4.0 points (2.1 to 5.9)`. */
export function resultText({ mutual, seats }: Payoffs, result: Result): string {
  if (!mutual || seats === 2) return percentWithRange(result.score, result);
  return `a lead of ${pointsWithRange(2 * result.score - 1, 2 * result.low - 1, 2 * result.high - 1)}`;
}

/** What every note on a table of payoffs ends with. */
export function noteOn({ mutual, seats, caveat }: Payoffs, definition: string): string {
  const beating = mutual && seats > 2 ? 'To beat another is to outscore it when both are at the table.' : '';
  return [definition, beating, ALL_AT_ONCE, caveat].filter(Boolean).join(' ');
}
