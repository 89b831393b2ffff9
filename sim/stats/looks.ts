import { zFor } from './intervals.js';

/** That of a fair coin: no score from 0 to 1 varies more. A paired difference of scores can reach 1. */
const MOST_VARIANCE_OF_A_SCORE = 1 / 4;
const STEPS = 32;
/** An early streak makes an interval narrow and wrong at once, so there is no look until streaks have evened out. */
const [FIRST_STEP, FEWEST_VALUES] = [2, 1000];

/**
 * The counts of values at which to ask whether a 95% interval has come down to a half-width. The last is enough
 * whatever the values are. Stopping on an interval's width, never on where it lies, keeps its confidence.
 */
export function looksAt(halfWidth: number, mostVariance: number = MOST_VARIANCE_OF_A_SCORE): number[] {
  const enough = Math.ceil(mostVariance * (zFor(0.95) / halfWidth) ** 2);
  const steps = Array.from({ length: STEPS - FIRST_STEP }, (_, step) =>
    Math.ceil(((FIRST_STEP + step) * enough) / STEPS),
  );
  return [...steps.filter((count) => count >= FEWEST_VALUES), enough];
}
