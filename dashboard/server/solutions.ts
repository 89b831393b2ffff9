import type { ExactOdds } from '../../sim/analysis/exact-odds.js';
import { placeOf } from '../../sim/analysis/filter.js';
import { InputError } from '../../sim/engine/errors.js';
import type { Plan } from '../../sim/plan/plan.js';

const MOST_KEPT = 20;

/** A run's plan, or just one matchup of it. The solver charts the first matchup of whatever it is given. */
export function planOfMatchup(plan: Plan, labels: readonly string[] | undefined): Plan {
  if (labels === undefined) return plan;
  const places = new Set(labels.map((label) => placeOf(plan, label)));
  const entrants = plan.entrants.filter((_, place) => places.has(place));
  const opponents = entrants.filter(({ against }) => against).length;
  if (entrants.length !== plan.seats || opponents !== +plan.entrants.some(({ against }) => against)) {
    throw new InputError(`${labels.join(' against ')} is not a matchup of this run`);
  }
  return { ...plan, entrants };
}

const keyOf = ({ games: _games, seed: _seed, ...plan }: Plan): string => JSON.stringify(plan);

/** The exact odds most lately worked out. Runs that differ only in their dice share them. */
export class Solutions {
  private readonly known = new Map<string, ExactOdds>();

  of(plan: Plan): ExactOdds | null {
    return this.known.get(keyOf(plan)) ?? null;
  }

  keep(plan: Plan, odds: ExactOdds): void {
    this.known.set(keyOf(plan), odds);
    const [oldest] = this.known.keys();
    if (this.known.size > MOST_KEPT) this.known.delete(oldest);
  }
}
