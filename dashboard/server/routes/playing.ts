// Starting and stopping runs, and what can be done with one.
import * as z from 'zod';
import { InputError, orRefusal } from '../../../sim/base/errors.js';
import { withCommas } from '../../../sim/base/numbers.js';
import { withPrecision } from '../../../sim/plan/precision.js';
import type { StoredRun } from '../../../sim/store/runs.js';
import { href } from '../../address.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { checkNames, checkPrecision, playRequest, precision, sides } from './requests.js';
import { nothing, route, run, text } from './route.js';

const runRequest = playRequest.extend({ sides, name: text.max(200).optional(), precision: precision.optional() });

/**
 * Which views apply to a run. `rules` is whether its game can be played here, and `seat` whether a person can sit in.
 */
async function offersOf(stored: StoredRun, services: Services) {
  const { plan } = stored.manifest;
  const { titles, series, stats, traits } = plan.description;
  const playable = !(orRefusal(() => services.registered.checkPlan(plan)) instanceof InputError);
  // Only the games themselves show whether anything was counted.
  const hasCounts = async (): Promise<boolean> =>
    (await services.analyse('balanceOf', stored, {})).unfolding.counts.length > 0;
  return {
    titles: titles !== undefined,
    series: plan.recorded !== undefined && (series !== undefined || (await hasCounts().catch(() => false))),
    rules: playable,
    seat: playable && titles === undefined,
    builds: playable && stats.length + traits.length > 0,
    exact: playable && (await services.consultGame('solveFault', plan).catch(String)) === null,
  };
}

export const PLAYING = {
  reads: {
    offers: route(z.strictObject({ run }), (input, services) => offersOf(services.run(input.run), services)),
    jobs: route(nothing, (_, { jobs }) => jobs.list()),
  },
  actions: {
    play: route(runRequest, async ({ name, precision, ...asked }, services) => {
      checkPrecision({ precision }, asked);
      checkNames(asked, services);
      const { plan: usual, request } = await services.consultGame('resolveRequest', asked);
      const plan = withPrecision(usual, precision);
      if (plan.games > LIMITS.games) {
        throw new InputError(`precision: that could take over ${withCommas(LIMITS.games)} games; use the command line`);
      }
      return services.jobs.start([{ plan, request, name }], ([run]) => href('/findings', { run }));
    }),

    cancel: route(z.strictObject({ job: text }), ({ job }, { jobs }) => jobs.cancel(job)),
  },
};
