// What can be said of a stored run's exact odds without solving anything.
import { describePlay } from '../plan/make-plan.js';
import type { Plan } from '../plan/plan.js';
import { definitionOf, findStrategy, gameOf, OPTIMAL, playsPerfectly, roleOf } from '../plan/registry.js';
import { whyNoPerfectPlay } from '../solver/solvable.js';
import type { ExactOdds } from './exact-odds.js';
import { cachedOdds, matchupsOf, solveFault } from './solve.js';

/** A larger field would take hours to solve whole, and seconds just to look for. */
const MOST_MATCHUPS = 5000;

export interface KnownOdds {
  /** With the run's own strategies. */
  readonly odds: ExactOdds | null;
  /** Failing those, with every side playing perfectly, which is what `sim solve` works out by default. */
  readonly perfectOdds: ExactOdds | null;
  /** Why it cannot be solved at all. */
  readonly fault: string | null;
  /** Strategies of the run that look ahead, so that only perfect play can be solved for. */
  readonly inexact: readonly string[];
  readonly seats: number;
  readonly matchups: number;
  /** Whether there are too many to solve whole. */
  readonly tooMany: boolean;
}

/** The same sides, with their labels, all playing perfectly. */
export async function playedPerfectly(plan: Plan): Promise<Plan> {
  const { learned: _learned, ...unlearned } = plan;
  const perfect = { ...unlearned, entrants: plan.entrants.map((entrant) => ({ ...entrant, strategy: OPTIMAL })) };
  return { ...perfect, ...describePlay(await definitionOf(plan), perfect) };
}

export async function knownOdds(plan: Plan, data: string): Promise<KnownOdds> {
  const fault = await solveFault(plan);
  const matchups = fault === null ? matchupsOf(plan).length : 0;
  const nothing = {
    odds: null,
    perfectOdds: null,
    fault,
    inexact: [],
    seats: plan.seats,
    matchups,
    tooMany: matchups > MOST_MATCHUPS,
  };
  if (fault !== null) return nothing;
  const { mode, game } = await gameOf(plan);
  const searchers = plan.entrants.filter(
    (each) =>
      !playsPerfectly(mode, each) && findStrategy(roleOf(mode, each.against), each.strategy).definition.looksAhead,
  );
  const inexact = [...new Set(searchers.map(({ strategy }) => strategy))];
  const hasPerfectPlay = whyNoPerfectPlay(game) === undefined;
  if (inexact.length > 0 && !hasPerfectPlay) {
    return { ...nothing, fault: `it has secrets, and ${inexact[0]} looks ahead` };
  }
  if (nothing.tooMany) return { ...nothing, inexact };
  const odds = await cachedOdds(plan, data);
  const perfectOdds = odds === null && hasPerfectPlay ? await cachedOdds(await playedPerfectly(plan), data) : null;
  return { ...nothing, inexact, odds, perfectOdds };
}
