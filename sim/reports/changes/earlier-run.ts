// Which run a designer most likely wants to compare one with.
import { isDeepStrictEqual } from 'node:util';
import type { Plan } from '../../plan/plan.js';

interface Candidate {
  readonly id: string;
  readonly games: number;
  readonly manifest: { readonly plan: Plan };
}

/**
 * Of the earlier runs of its game and mode that have games, the latest of the best kind. One with the same entrants
 * comes first, then one with the same seed; but one that plays the very same games has nothing to show.
 * `runs` are oldest first.
 */
export function earlierRun<Run extends Candidate>(after: Candidate, runs: readonly Run[]): Run | undefined {
  const { plan } = after.manifest;
  const same = (other: Plan, part: (each: Plan) => unknown): boolean => isDeepStrictEqual(part(other), part(plan));
  const fitOf = ({ manifest: { plan: other } }: Run): number => {
    if (same(other, ({ seed, seats, entrants, rules, versions }) => [seed, seats, entrants, rules, versions]))
      return -1;
    const field = same(other, ({ seats, entrants }) => [seats, entrants.map(({ label }) => label)]);
    return 2 * +field + +(other.seed === plan.seed);
  };
  const earlier = runs.slice(
    0,
    Math.max(
      0,
      runs.findIndex(({ id }) => id === after.id),
    ),
  );
  return earlier
    .filter(({ games, manifest }) => games > 0 && same(manifest.plan, ({ game, mode }) => [game, mode]))
    .map((run) => ({ run, fit: fitOf(run) }))
    .sort((a, b) => a.fit - b.fit)
    .at(-1)?.run;
}
