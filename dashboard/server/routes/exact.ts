// Exact odds.
import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { mayMeet } from '../../../sim/plan/unique-traits.js';
import { placeOf } from '../../../sim/reports/filter.js';
import { titleOf } from '../../../sim/reports/format.js';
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
  const meet = entrants.length !== 2 || mayMeet(entrants[0], entrants[1], plan.description.unique);
  if (entrants.length !== plan.seats || !meet || opponents !== +plan.entrants.some(({ against }) => against)) {
    throw new InputError(`${labels.join(' against ')} is not a matchup of this run`);
  }
  return { ...plan, entrants };
}

/** Runs that differ only in their dice have the same odds. */
const solutionKey = ({ games: _games, seed: _seed, ...plan }: Plan, perfect: boolean): string =>
  JSON.stringify([plan, perfect]);

export const EXACT = {
  reads: {
    exact: route(solving, async (input, services) => {
      const plan = planToSolve(input, services);
      const known = await services.consultGame('knownOdds', plan, services.data);
      // The cache on disk may be one that cannot be written.
      const odds = services.solutions.get(solutionKey(plan, false)) ?? known.odds;
      const perfectOdds = odds === null ? (services.solutions.get(solutionKey(plan, true)) ?? known.perfectOdds) : null;
      return { ...known, odds, perfectOdds };
    }),
  },
  actions: {
    solve: route(solving.extend({ perfect: z.boolean().default(false) }), ({ perfect, ...input }, services) => {
      const plan = planToSolve(input, services);
      const [entrant, opponent] = input.matchup ?? [];
      const title = `Solving ${input.matchup?.join(' against ') ?? titleOf(plan.description.title, plan.mode)}`;
      const address = href('/exact', { run: services.run(input.run).id, entrant, opponent });
      return services.jobs.begin({ title, noun: ['matchup', 'matchups'], address }, async (_job, perform) => {
        const odds = await perform('solve', [plan, services.data, perfect]);
        if (odds !== undefined) services.solutions.set(solutionKey(plan, perfect), odds);
        return odds !== undefined;
      });
    }),
  },
};
