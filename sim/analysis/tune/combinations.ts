import { missOf, type Reading } from './reading.js';
import { alike, shifted } from './reading-sums.js';
import { after, type Move, type Point } from './space.js';

/** What one move did, on the same dice with and without it. */
export interface Effect {
  readonly move: Move;
  readonly before: Reading;
  readonly after: Reading;
}

export interface Guess {
  readonly point: Point;
  readonly miss: number;
}

interface Branch extends Guess {
  readonly reading: Reading;
  readonly knobs: readonly number[];
}

const MOST_MOVES = 3;
const BEAM = 24;
const KEPT_OF_EACH_SIZE = 6;

/**
 * The most promising ways to make several moves at once, if their effects add up. This finds moves that only help
 * together, such as harder hits with a later finish. Lower ranks are better.
 */
export function combinations(
  point: Point,
  reading: Reading,
  effects: readonly Effect[],
  rank: (guess: Guess) => number,
  wanted: (point: Point) => boolean = () => true,
): Guess[] {
  const usable = effects.filter((effect) => alike(reading, effect.before) && alike(reading, effect.after));
  const found: Guess[] = [];
  let beam: Branch[] = [{ point, reading, miss: missOf(reading), knobs: [] }];
  for (let moves = 1; moves <= MOST_MOVES; moves++) {
    const grown = new Map<string, Branch & { readonly rank: number }>();
    for (const branch of beam) {
      for (const effect of usable) {
        const next = after(branch.point, effect.move);
        if (branch.knobs.includes(effect.move.knob) || grown.has(String(next))) continue;
        const guess = shifted(branch.reading, effect.before, effect.after);
        const [miss, knobs] = [missOf(guess), [...branch.knobs, effect.move.knob]];
        grown.set(String(next), { point: next, reading: guess, miss, knobs, rank: rank({ point: next, miss }) });
      }
    }
    const ranked = [...grown.values()].sort((a, b) => a.rank - b.rank);
    if (moves > 1) found.push(...ranked.filter((guess) => wanted(guess.point)).slice(0, KEPT_OF_EACH_SIZE));
    // A first move may be bad alone, so more of those go on.
    beam = ranked.slice(0, moves === 1 ? 4 * BEAM : BEAM);
  }
  return found;
}
