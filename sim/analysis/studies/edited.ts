import { InputError } from '../../engine/errors.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan, PlayRequest } from '../../plan/plan.js';
import { sameLabels, seatedAlike } from '../changes/twin-ledgers.js';

export type Edit = Pick<PlayRequest, 'rules' | 'set'>;

/**
 * The plan of a request, with an edit laid over all of its own rules. A default field is worked out afresh, and
 * entrants that were given must still be legal.
 */
export function editedPlan(request: PlayRequest, plan: Plan, { rules = [], set = [] }: Edit): Promise<Plan> {
  const layers =
    rules.length > 0 && request.set?.length
      ? { rules: [plan.rules as object, ...rules], set }
      : { rules: [...(request.rules ?? []), ...rules], set: [...(request.set ?? []), ...set] };
  return makePlan({ ...request, ...layers });
}

/** Why some input is refused. Any other failure is thrown on. */
export function refusalOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

/** Whether each place holds the same entrant under both plans. One that was given is itself, even if its label changes. */
export function sameField(request: PlayRequest, before: Plan, after: Plan): boolean {
  const given = request.sample === undefined && (request.roster !== undefined || Boolean(request.entrants?.length));
  return seatedAlike(before, after) && (given || sameLabels(before, after));
}

/** The same plan on dice that have had no part in anything picked so far. Each `round` has its own. */
export function onFreshSeed(plan: Plan, round = 1): Plan {
  return { ...plan, seed: plan.seed < 2 ** 52 ? plan.seed + round : plan.seed - round };
}
