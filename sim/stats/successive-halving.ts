// Successive halving: a search among noisy candidates that spends little on each at first, and more on those that last.

/** Each stage keeps one candidate in this many. */
export const THINNING = 3;

interface Halving<T> {
  readonly stages: number;
  /** No stage keeps fewer candidates than this. */
  readonly fewest: number;
  /** Plays a stage, and gives each candidate's loss, of which lower is better. One with no loss drops out. */
  measure(candidates: readonly T[], stagesLeft: number): Promise<readonly (number | undefined)[]>;
  /** How many more stages so many candidates can be given, if there is a limit. */
  affordable?(count: number): number;
}

/** The candidates of the last stage, best first. Ties keep their order. */
export async function successiveHalving<T>(entries: readonly T[], halving: Halving<T>): Promise<T[]> {
  let candidates = [...entries];
  for (let left = halving.stages; left > 0; left--) {
    left = Math.max(1, Math.min(left, halving.affordable?.(candidates.length) ?? left));
    const losses = await halving.measure(candidates, left);
    const ranked = candidates
      .flatMap((candidate, place) => (losses[place] === undefined ? [] : [{ candidate, loss: losses[place] }]))
      .sort((a, b) => a.loss - b.loss);
    const kept = left === 1 ? ranked.length : Math.max(halving.fewest, Math.ceil(ranked.length / THINNING));
    candidates = ranked.slice(0, kept).map(({ candidate }) => candidate);
  }
  return candidates;
}

/** The stages that thin so many candidates to `keep`. */
export function stagesFor(count: number, keep: number): number {
  return Math.max(1, Math.ceil(Math.log(count / keep) / Math.log(THINNING)));
}

/** The most candidates that can each have `first` of the effort in the first stage, if stages share it evenly. */
export function capacity(effort: number, keep: number, first: number): number {
  let count = Math.floor(effort / first);
  while (count > keep && count * first * stagesFor(count, keep) > effort) count = Math.floor(count * 0.95);
  return count;
}
