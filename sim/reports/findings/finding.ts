import { zFor } from '../../stats/intervals.js';

/** A finding in words. Each kind adds its own figures. */
export interface Finding {
  /** Never empty: where there is nothing to find, or no way to tell, the first says so. */
  readonly sentences: readonly string[];
  /** How to read them. */
  readonly note: string | null;
}

/** The matchups and the worth of stats each get half, so a report on equals has a false finding once in twenty. */
const FALSE_ALARMS = 0.05 / 2;
const MOST_NAMED = 4;

/** The confidence for each of a family of intervals that must all hold at once (Bonferroni). */
export const confidenceAmong = (tests: number): number => 1 - FALSE_ALARMS / Math.max(1, tests);
export const zAmong = (tests: number): number => zFor(confidenceAmong(tests));

export const ALL_AT_ONCE = 'Ranges are widened to hold all at once.';

export const only = (sentence: string): Finding => ({ sentences: [sentence], note: null });

/** The first few of some sentences, and then where the rest are. */
export function abridged(sentences: readonly string[], most: number = MOST_NAMED): string[] {
  if (sentences.length <= most + 1) return [...sentences];
  return [...sentences.slice(0, most), `There are ${sentences.length - most} more, which --json lists.`];
}

/** A change in score, as percentage points: `3.2 points (1.1 to 5.3)`. */
export function pointsWithRange(change: number, low: number, high: number): string {
  const shown = (share: number): string => (100 * share).toFixed(high - low < 0.002 ? 2 : 1).replace('-', '−');
  return `${shown(change)} points (${shown(low)} to ${shown(high)})`;
}

/** The item with the highest measure; the first of equals. */
export function highest<T>(items: readonly T[], measure: (item: T) => number): T {
  return items.reduce((best, item) => (measure(item) > measure(best) ? item : best));
}
