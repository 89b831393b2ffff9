// What the studies share: plans made from other plans, and the scores and warnings that each plan's games give.

import { wholeRules } from '../base/card-lists.js';
import { isStrategyUnused, makePlan } from '../plan/make-plan.js';
import type { Plan, PlayRequest } from '../plan/plan.js';
import { UNFINISHED_SHARE } from '../reports/changes/series.js';
import { type SeriesTotals, sameLabels, seatedAlike } from '../reports/changes/totals.js';
import { fairnessWarnings } from '../reports/endless.js';
import { idleOpponentWarnings } from '../reports/repeated-traits.js';
import { type Interval, type Moments, scoreInterval } from '../stats/intervals.js';

type Edit = Pick<PlayRequest, 'rules' | 'set'>;

/**
 * The plan of a request, with an edit laid over all of its own rules. A default field is worked out afresh, and
 * entrants that were given must still be legal.
 */
export function editedPlan(request: PlayRequest, plan: Plan, { rules = [], set = [] }: Edit): Promise<Plan> {
  const layers =
    rules.length > 0 && request.set?.length
      ? { rules: [wholeRules(plan), ...rules], set }
      : { rules: [...(request.rules ?? []), ...rules], set: [...(request.set ?? []), ...set] };
  return makePlan({ ...request, ...layers });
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

/** A side's score, with its 95% interval. It is `null` if the side has played no game. */
export interface Score<Value = number> extends Interval {
  readonly games: number;
  readonly score: Value;
}

export function scoreOf(scores: Moments): Score<number | null> {
  const { count, sum } = scores;
  return { games: count, score: count === 0 ? null : sum / count, ...scoreInterval(scores) };
}

/** Reasons not to take a plan's figures at face value. */
export function totalsWarnings(totals: SeriesTotals): string[] {
  return fairnessWarnings(totals.plan, totals.games, totals.moments(UNFINISHED_SHARE).sum);
}

export function requestWarnings(request: PlayRequest, plan: Plan): string[] {
  return [
    ...(isStrategyUnused(request, plan) ? ['--strategy is not used, since every entrant names its own.'] : []),
    ...(request.against?.length ? idleOpponentWarnings(plan) : []),
  ];
}

export const LUCK_OF_TRAINING =
  'The intervals leave out the luck of training: learned may find a way to play under some rules, and miss it under others.';
