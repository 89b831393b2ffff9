import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import { unknown } from '../../../sim/base/suggestions.js';
import { freshSeed } from '../../../sim/plan/make-plan.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import type { Job } from '../jobs.js';
import { playRequest, read, text } from '../requests.js';
import type { Services } from '../services.js';
import { STUDY_KINDS } from './kinds.js';

/** With `run`, the game, entrants and rules are that run's, and `play` may give only the games and the seed. */
export const studyRequest = z.strictObject({
  kind: text,
  run: text.optional(),
  play: playRequest.omit({ name: true }).default({}),
  options: z.unknown().default({}),
});

export async function startStudy(input: z.output<typeof studyRequest>, services: Services): Promise<Job> {
  const { kind, run, play } = input;
  if (!Object.hasOwn(STUDY_KINDS, kind)) throw new InputError(unknown('study', kind, Object.keys(STUDY_KINDS)));
  const options = read(STUDY_KINDS[kind].options, input.options);
  if (run === undefined) services.registered.checkRequest(play);
  const given = run === undefined ? play : await requestOfRun(run, play, services);
  STUDY_KINDS[kind].check?.(options, given, services.registered);
  const order = { kind, request: { ...given, seed: given.seed ?? freshSeed() }, options };
  return services.jobs.study(order, await services.consultGame('checkStudy', order));
}

async function requestOfRun(run: string, play: PlayRequest, services: Services): Promise<PlayRequest> {
  const stray = Object.keys(play).find((key) => key !== 'games' && key !== 'seed');
  if (stray !== undefined) throw new InputError(`play.${stray}: a study of a run takes that from the run`);
  const { plan, request } = services.playableRun(run).manifest;
  return { ...(await services.consultGame('requestOfPlan', plan, request)), ...play };
}
