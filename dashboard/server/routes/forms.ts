// What forms ask while they are being filled in. None of it stores anything.

import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import { LIMITS as PLAY_LIMITS } from '../../../sim/base/limits.js';
import { withCommas } from '../../../sim/base/numbers.js';
import { readStudy, type SeededRequest } from '../../../sim/studies/study.js';
import { LIMITS } from '../limits.js';
import { carried } from '../saves/before-and-after.js';
import { hasGame } from '../saves/edition.js';
import type { Services } from '../services.js';
import { checkNames, playRequest, requestOf, requestOfStudy, sides, subjectFields } from './requests.js';
import { route, text, whole } from './route.js';
import { originFields, rulesOf } from './rules.js';

const cast = playRequest.pick({ game: true, mode: true, rules: true, set: true });

const file = z.strictObject({ name: text.max(200), base64: z.base64() }).transform((given) => {
  if (Buffer.byteLength(given.base64, 'base64') <= LIMITS.fileBytes) return given;
  throw new InputError(`${given.name} is over ${withCommas(LIMITS.fileBytes)} bytes`);
});

const subject = z.strictObject(subjectFields);

async function seeded(input: z.output<typeof subject>, services: Services): Promise<SeededRequest> {
  return { seed: 0, ...(await requestOf(input, services)) };
}

export const FORMS = {
  reads: {
    setup: route(z.union([z.strictObject({ run: text }), z.strictObject({ study: text })]), async (input, services) => {
      if ('study' in input) {
        return services.consultGame(
          'setupOfStudy',
          readStudy(services.data, input.study),
          requestOfStudy(input.study, services),
        );
      }
      // The designer's files may have been saved since, and a new run plays them as they are now.
      const { manifest } = services.run(input.run);
      if (!hasGame(services.registered.edition, manifest.plan.game)) services.registered.checkPlan(manifest.plan);
      const { plan, request } = await carried(
        { plan: manifest.plan, request: manifest.request },
        services.registered.edition,
        services,
      );
      // Anyone may have written the run's folder.
      const kept =
        request?.sides === undefined
          ? request
          : { ...request, game: plan.game, rules: [], roster: undefined, defaultStrategy: undefined };
      if (kept?.sides !== undefined) checkNames(kept, services);
      return services.consultGame('setupOfRun', plan, kept);
    }),
  },
  actions: {
    roles: route(cast, (request, services) => {
      checkNames(request, services);
      return services.consultGame('rolesOf', request);
    }),

    sample: route(
      cast.extend({ sample: whole('sample', 1, PLAY_LIMITS.entrants) }),
      ({ sample, ...request }, services) => {
        checkNames(request, services);
        return services.consultGame('sampleRows', request, sample);
      },
    ),

    odds: route(playRequest.omit({ games: true, seed: true }).extend({ sides }), (request, services) => {
      checkNames(request, services);
      return services.consultGame('odds', request);
    }),

    'read-roster': route(cast.extend({ file }), ({ file, ...request }, services) => {
      checkNames(request, services);
      return services.consultGame('droppedRoster', request, file);
    }),

    'read-rules': route(
      z.strictObject({ ...originFields, variant: text.optional(), set: z.array(text).default([]), file }),
      ({ file, set, ...origin }, services) =>
        services.consultGame('droppedRules', rulesOf(origin, services), set, file),
    ),

    subject: route(subject, async (input, services) =>
      services.consultGame('subjectOf', await seeded(input, services)),
    ),
    options: route(subject, async (input, services) =>
      services.consultGame('optionsOf', await seeded(input, services)),
    ),
    suggestions: route(subject, async (input, services) =>
      services.consultGame('suggestions', await seeded(input, services)),
    ),
  },
};
