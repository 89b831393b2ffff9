// The rules in force, and trials of edits to them.
import * as z from 'zod';
import { wholeRules } from '../../../sim/base/card-lists.js';
import { InputError } from '../../../sim/base/errors.js';
import { type RulesRequest, tablesIn } from '../../../sim/catalogue/rules.js';
import { href } from '../../address.js';
import type { Step } from '../jobs.js';
import type { Services } from '../services.js';
import { games, requestOfStudy, seed } from './requests.js';
import { route, run, text, texts } from './route.js';

/** Whose rules to start from. */
export const originFields = { game: text.optional(), run, study: text.optional() };

type Origin = z.output<z.ZodObject<typeof originFields>> & { readonly variant?: string | undefined };

export function rulesOf({ game, run, study, variant }: Origin, services: Services): RulesRequest {
  if (game !== undefined && run !== undefined) throw new InputError('give a game or a run, not both');
  if (study !== undefined && (game ?? run) !== undefined)
    throw new InputError('give a study alone, with no game or run');
  if (variant !== undefined && (study ?? run) !== undefined)
    throw new InputError("a variant goes with a game's defaults");
  if (study !== undefined) return requestOfStudy(study, services);
  const plan = run === undefined ? undefined : services.playableRun(run).manifest.plan;
  const request = plan
    ? { game: plan.game, rules: [wholeRules(plan)] }
    : { game, rules: variant === undefined ? [] : [variant] };
  services.registered.checkRequest(request);
  return request;
}

const trialFields = { games, set: z.array(text).min(1) };

/** Some `set` values, tried on the entrants and rules of a stored run or study, or else on a game's defaults. */
const trialRequest = z.union([
  z.strictObject({ run: text, ...trialFields }),
  z.strictObject({ study: text, ...trialFields }),
  z.strictObject({ game: text, mode: text, seed, ...trialFields }),
]);

async function stepOf(trial: z.output<typeof trialRequest>, services: Services): Promise<Step> {
  const { games, set } = trial;
  if ('study' in trial) {
    const request = requestOfStudy(trial.study, services);
    return services.consultGame('resolveRequest', { ...request, games, set: [...(request.set ?? []), ...set] });
  }
  if ('game' in trial) {
    services.registered.checkRequest(trial);
    return services.consultGame('resolveRequest', trial);
  }
  const { plan, request } = services.playableRun(trial.run).manifest;
  return {
    plan: await services.consultGame('withSettings', { ...plan, games }, set, request),
    request: request && { ...request, games, set: [...(request.set ?? []), ...set] },
  };
}

export const RULES = {
  reads: {
    rules: route(z.strictObject({ ...originFields, set: texts.default([]) }), async ({ set, ...origin }, services) => {
      const start = rulesOf(origin, services);
      const request = { ...start, set: [...(start.set ?? []), ...set] };
      const [sheet, file] = await Promise.all([
        services.consultGame('rulesSheet', request),
        services.consultGame('rulesFile', request),
      ]);
      return { ...sheet, tables: tablesIn(sheet.rules, sheet.cardLists), file };
    }),
  },
  actions: {
    trial: route(trialRequest, async (trial, services) => {
      const { games: _games, set, ...origin } = trial;
      const [before, after] = await Promise.all([[], set].map((edits) => stepOf({ ...trial, set: edits }, services)));
      const name = `after ${set[0].slice(0, 60)}${set.length > 1 ? ' and more' : ''}`;
      const steps = [
        { ...before, name: 'before', reuse: true },
        { ...after, name, reuse: true },
      ];
      return services.jobs.start(steps, ([before, after]) =>
        href('/rules', { ...origin, seed: undefined, set, before, after }),
      );
    }),
  },
};
