// Exact odds.
import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { placeOf } from '../../../sim/reports/filter.js';
import { href } from '../../address.js';
import type { Services } from '../services.js';
import { route, run, texts } from './route.js';

const solving = z.strictObject({ run, matchup: texts.optional() });

/** A run's plan, or just one matchup of it. The solver charts the first matchup of whatever it is given. */
function planToSolve({ run, matchup: labels }: z.output<typeof solving>, services: Services): Plan {
  const { plan } = services.playableRun(run).manifest;
  if (labels === undefined) return plan;
  const places = new Set(labels.map((label) => placeOf(plan, label)));
  const entrants = plan.entrants.filter((_, place) => places.has(place));
  const opponents = entrants.filter(({ against }) => against).length;
  if (entrants.length !== plan.seats || opponents !== +plan.entrants.some(({ against }) => against)) {
    throw new InputError(`${labels.join(' against ')} is not a matchup of this run`);
  }
  return { ...plan, entrants };
}

/** Runs that differ only in their dice have the same odds. */
const solutionKey = ({ games: _games, seed: _seed, ...plan }: Plan): string => JSON.stringify(plan);

export const EXACT = {
  reads: {
    exact: route(solving, async (input, services) => {
      const plan = planToSolve(input, services);
      const odds = services.solutions.get(solutionKey(plan)) ?? null;
      return { odds, fault: odds === null ? await services.consultGame('solveFault', plan) : null };
    }),
  },
  actions: {
    solve: route(solving, (input, services) => {
      const plan = planToSolve(input, services);
      const title = `Solving ${plan.description.title} ${plan.mode}`;
      const address = href('/exact', { run: services.run(input.run).id });
      return services.jobs.begin({ title, noun: ['matchup', 'matchups'], address }, async (_job, perform) => {
        const odds = await perform('solve', [plan, services.data]);
        if (odds !== undefined) services.solutions.set(solutionKey(plan), odds);
        return odds !== undefined;
      });
    }),
  },
};
