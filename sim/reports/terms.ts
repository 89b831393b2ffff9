// The words that a report cannot do without, each explained where it is first used.
import type { Figures } from './figures.js';

interface Term {
  /** Matches the word in our sense, and not a point of a stat or a game's own points. */
  readonly used: RegExp;
  meaning(figures: Pick<Figures, 'evenScore' | 'seats'>): string;
}

const TERMS: readonly Term[] = [
  {
    used: /\bseats?\b/i,
    meaning: ({ evenScore }) =>
      `A seat is a place at the table, counted from 0${evenScore === null ? '' : '; entrants take turns in each'}.`,
  },
  {
    // Points cannot be explained without it.
    used: /\bscor(e|es|ed|ing)\b|\d points?\b/i,
    meaning: ({ seats }) =>
      seats.length === 1 ? 'A score is a win rate.' : 'A score is a win rate in which a draw is a shared win.',
  },
  { used: /\d points?\b|\bpoints of score\b/i, meaning: () => 'Points are steps of score: 55% is 5 points above 50%.' },
  {
    used: /\b(gap|lead|edge) of [\d.]+ points \(|which is [\d.]+ points \(/,
    meaning: () => 'The range of a gap is widened, since so many are checked.',
  },
];

/** Is given each passage in the order read, and gives what to explain after it, if anything. No word comes twice. */
export type Explain = (...passage: string[]) => string;

export function explainerOf(figures: Pick<Figures, 'evenScore' | 'seats'>): Explain {
  const left = new Set(TERMS);
  return (...passage) => {
    const met = [...left].filter(({ used }) => passage.some((text) => used.test(text)));
    for (const term of met) left.delete(term);
    return met.map(({ meaning }) => meaning(figures)).join(' ');
  };
}
