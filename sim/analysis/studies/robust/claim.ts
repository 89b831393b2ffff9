import { type Interval, type Moments, scoreInterval, zFor } from '../../../stats/intervals.js';
import type { Ledger } from '../../changes/ledger.js';

/** How a claim fares in some games. It is `open` where they cannot tell. */
export type Outcome = 'holds' | 'open' | 'fails';

/** A series from 0 to 1, and the entrant if each has its own. */
export interface Quantity {
  readonly name: string;
  readonly place?: number;
  readonly label: string;
}

/** That one of the subjects is above all of the rivals, or below them all. */
export interface Claim {
  readonly kind: 'best' | 'worst' | 'ahead' | 'favoured' | 'seat' | 'commonest';
  readonly text: string;
  readonly subjects: readonly Quantity[];
  readonly rivals: readonly (Quantity | number)[];
  readonly above: boolean;
  /** The share of a subject's games that a rival is in too. */
  readonly overlap: number;
}

function momentsOf(ledger: Ledger, { name, place }: Quantity): Moments {
  // A reading may do away with a category, which then never happens.
  const counted = ledger.series.some((series) => series.name === name);
  return counted ? ledger.moments(name, place) : { count: ledger.games, sum: 0, squares: 0 };
}

export function figureOf(ledger: Ledger, quantity: Quantity): Interval & { value: number | null } {
  const moments = momentsOf(ledger, quantity);
  return { value: moments.count === 0 ? null : moments.sum / moments.count, ...scoreInterval(moments) };
}

/** Two wins and two losses are added (Agresti and Coull), so that a short streak does not pass for certainty. */
export function estimateOf(ledger: Ledger, quantity: Quantity | number): { mean: number; error: number } {
  if (typeof quantity === 'number') return { mean: quantity, error: 0 };
  const { count, sum, squares } = momentsOf(ledger, quantity);
  const mean = (sum + 2) / (count + 4);
  return { mean, error: Math.sqrt(Math.max(0, squares + 2 - (sum + 2) * mean)) / (count + 4) };
}

/**
 * A claim holds if a subject clears every rival, and fails if a rival clears every subject. Each allows for how many
 * might have, and for the number of `tries`, so that a wrong outcome comes at most one time in twenty. The error of a
 * difference takes two figures to be opposed in every game that they share.
 */
export function judge(claim: Omit<Claim, 'kind' | 'text'>, ledger: Ledger, tries: number): Outcome {
  const [subjects, rivals] = [claim.subjects, claim.rivals].map((all) => all.map((each) => estimateOf(ledger, each)));
  const clears = (leaders: typeof subjects, others: typeof subjects, direction: number): boolean => {
    const z = zFor(1 - 0.05 / tries / leaders.length);
    return leaders.some((one) =>
      others.every((other) => {
        const variance = one.error ** 2 + other.error ** 2 + 2 * claim.overlap * one.error * other.error;
        return direction * (one.mean - other.mean) > z * Math.sqrt(variance);
      }),
    );
  };
  const direction = claim.above ? 1 : -1;
  if (clears(subjects, rivals, direction)) return 'holds';
  return clears(rivals, subjects, direction) ? 'fails' : 'open';
}
