// Starting runs, and trying other rules.
import * as z from 'zod';
import { wholeRules } from '../../../sim/base/card-lists.js';
import { InputError, orRefusal } from '../../../sim/base/errors.js';
import { parsePrecision, withCommas } from '../../../sim/base/numbers.js';
import { tablesIn } from '../../../sim/catalogue/rules.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { withPrecision } from '../../../sim/plan/precision.js';
import type { StoredRun } from '../../../sim/store/runs.js';
import { href } from '../../address.js';
import type { Step } from '../jobs.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { nothing, route, run, text, texts, whole } from './route.js';

const games = whole('games', 1, LIMITS.games);

/** The flags of `sim run`, less those that name a file. `Registered` checks the names that are left. */
export const playRequest = z
  .strictObject({
    game: text,
    mode: text,
    games,
    entrants: z.array(text),
    sample: whole('sample', 1),
    against: z.array(text),
    strategies: z.array(text),
    seats: whole('seats', 1),
    rules: z.array(z.union([text, z.record(z.string(), z.unknown())])),
    set: z.array(text),
    seed: whole('seed', 0),
    name: text.max(200),
  })
  .partial();

/** Some `set` values, tried on the entrants and rules of a stored run, or else on a game's defaults. */
const trialRequest = z.union([
  z.strictObject({ run: text, games, set: z.array(text).min(1) }),
  z.strictObject({ game: text, mode: text, seed: whole('seed', 0), games, set: z.array(text).min(1) }),
]);

/** It bounds the games of a run or a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

export const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

export function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}

const runRequest = playRequest.extend({ precision: precision.optional() });

async function stepOf(trial: z.output<typeof trialRequest>, services: Services): Promise<Step> {
  if (!('run' in trial)) {
    services.registered.checkRequest(trial);
    return services.consultGame('resolveRequest', trial);
  }
  const { games, set } = trial;
  const { plan, request } = services.playableRun(trial.run).manifest;
  return {
    plan: await services.consultGame('withSettings', { ...plan, games }, set, request),
    request: request && { ...request, games, set: [...(request.set ?? []), ...set] },
  };
}

/** Which views apply to a run. `rules` is whether its game can be played here, and `seat` whether a person can sit in. */
async function offersOf({ manifest: { plan } }: StoredRun, services: Services) {
  const { titles, series, stats, traits } = plan.description;
  const playable = !(orRefusal(() => services.registered.checkPlan(plan)) instanceof InputError);
  return {
    titles: titles !== undefined,
    series: plan.recorded !== undefined && series !== undefined,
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

    rules: route(z.strictObject({ game: text.optional(), run, set: texts.optional() }), async (input, services) => {
      if (input.game !== undefined && input.run !== undefined) throw new InputError('give a game or a run, not both');
      const plan = input.run === undefined ? undefined : services.playableRun(input.run).manifest.plan;
      const request = { game: plan?.game ?? input.game, rules: plan && [wholeRules(plan)], set: input.set };
      services.registered.checkRequest(request);
      const sheet = await services.consultGame('rulesSheet', request);
      return {
        ...sheet,
        tables: tablesIn(sheet.rules, sheet.cardLists),
        file: await services.consultGame('rulesFile', request),
      };
    }),
  },
  actions: {
    play: route(runRequest, async ({ name, precision, ...asked }, services) => {
      checkPrecision({ precision }, asked);
      services.registered.checkRequest(asked);
      const { plan: usual, request } = await services.consultGame('resolveRequest', asked);
      const plan = withPrecision(usual, precision);
      if (plan.games > LIMITS.games) {
        throw new InputError(`precision: that could take over ${withCommas(LIMITS.games)} games; use the command line`);
      }
      return services.jobs.start([{ plan, request, name }], ([run]) => href('/findings', { run }));
    }),

    trial: route(trialRequest, async (trial, services) => {
      const [before, after] = await Promise.all([[], trial.set].map((set) => stepOf({ ...trial, set }, services)));
      const name = `after ${trial.set[0].slice(0, 60)}${trial.set.length > 1 ? ' and more' : ''}`;
      return services.jobs.start(
        [
          { ...before, name: 'before', reuse: true },
          { ...after, name, reuse: true },
        ],
        ([before, after]) => href('/compare', { run: after, before, after }),
      );
    }),

    cancel: route(z.strictObject({ job: text }), ({ job }, { jobs }) => jobs.cancel(job)),
  },
};
