// What some strategies need before they can play: a network, or a solution. A move only reads these from the caches
// that runs use, since making them takes long.

import { learnedName } from '../../../strategies/generic.js';
import { LearnedCache, Subject, withNetworks } from '../../../workers/learned-plans.js';
import type { Pool } from '../../../workers/pool.js';
import { type SolvingPool, solveAhead } from '../../../workers/solve-all.js';
import { describePlay } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { Recaster } from '../../plan/recasting.js';
import { definitionOf, effortsToLearn, findMode, playsPerfectly, withOwnStrategies } from '../../plan/registry.js';
import { fileOfStrategy } from '../../plan/strategy-choice.js';
import type { Policies } from '../../solver/perfect-play.js';
import { type LineUp, planFor } from './line-up.js';

export type Preparation = 'training' | 'solving';

export interface Prepared {
  readonly plan: Plan;
  readonly policies: Policies | undefined;
}

/** The line-up's plan, once each strategy is known to exist and to find no fault with the game. */
async function checkedPlan(run: Plan, lineUp: LineUp): Promise<Plan> {
  const plan = planFor(run, lineUp);
  const known = new Set(run.entrants.map(({ strategy }) => fileOfStrategy(strategy)));
  const added = plan.entrants.map(({ strategy }) => strategy).filter((each) => !known.has(fileOfStrategy(each)));
  return { ...plan, ...describePlay(await withOwnStrategies(await definitionOf(run), added), plan) };
}

/** The run as it would be with `learned` for its whole field, so that both find the same network. */
async function learnersPlan(run: Plan, effort: number): Promise<Plan> {
  return new Recaster(await definitionOf(run), run).allPlaying(learnedName(effort));
}

/** Just those at the table, in a plan whose only game seats them in order. */
function matchupOf(plan: Plan, { sides }: LineUp): Plan {
  const { fixedSeats } = plan.description;
  const entrants = sides.map((place, seat) => ({ ...plan.entrants[place], against: fixedSeats && seat > 0 }));
  return { ...plan, entrants, games: 1 };
}

const NO_SOLVING: SolvingPool = { workers: 1, call: async () => undefined };

/** What the line-up needs, or else the work that must be done first. */
export async function readPrepared(run: Plan, lineUp: LineUp, data: string): Promise<Prepared | Preparation> {
  let plan = await checkedPlan(run, lineUp);
  const game = await definitionOf(plan);
  for (const effort of effortsToLearn(game, plan)) {
    const learner = await learnersPlan(run, effort);
    const files = new LearnedCache(data, new Subject(await definitionOf(learner), learner), effort).read();
    if (files === undefined) return 'training';
    plan = { ...plan, learned: { ...plan.learned, [learnedName(effort)]: files } };
  }
  const matchup = matchupOf(plan, lineUp);
  const mode = findMode(game, plan.mode);
  if (!matchup.entrants.some((entrant) => playsPerfectly(mode, entrant))) return { plan, policies: undefined };
  const policies = await solveAhead(matchup, NO_SOLVING, { data });
  return policies?.size ? { plan, policies } : 'solving';
}

interface PrepareOptions {
  readonly data: string;
  readonly signal: AbortSignal;
  onProgress(share: number): void;
}

/** Trains and solves, into the caches. If it is stopped while training, it throws the signal's reason. */
export async function prepare(run: Plan, lineUp: LineUp, pool: Pool, options: PrepareOptions): Promise<void> {
  const { data, signal, onProgress } = options;
  const plan = await checkedPlan(run, lineUp);
  for (const effort of effortsToLearn(await definitionOf(plan), plan))
    await withNetworks(await learnersPlan(run, effort), pool, { data, signal, onLearning: onProgress });
  await solveAhead(matchupOf(plan, lineUp), pool, { data, signal });
}
