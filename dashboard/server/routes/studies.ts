// Starting studies.
import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import { freshSeed } from '../../../sim/plan/make-plan.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { type StudyCommand, type StudyOption, sharedOptions } from '../../../sim/studies/command.js';
import { studyNamed } from '../../../sim/studies/list.js';
import { href } from '../../address.js';
import type { Job } from '../jobs.js';
import type { Services } from '../services.js';
import { checkPrecision, playRequest, precision } from './playing.js';
import { read, route, text, whole } from './route.js';

/** With `run`, the game, entrants and rules are that run's, and `play` may give only the games and the seed. */
export const studyRequest = z.strictObject({
  kind: text,
  run: text.optional(),
  play: playRequest.omit({ name: true }).default({}),
  options: z.unknown().default({}),
});

function optionsSchema(study: StudyCommand): z.ZodType<Record<string, unknown>> {
  const own = Object.fromEntries(sharedOptions(study).map(([key, option]) => [key, valueSchema(key, option)]));
  return z.strictObject(study.precision === undefined ? own : { ...own, precision: precision.optional() });
}

function valueSchema(key: string, option: StudyOption): z.ZodType {
  if (option.type === 'whole') return whole(key, option.min, option.max).optional();
  if (option.type === 'list') {
    const list = z.array(text).max(option.most ?? Infinity);
    return option.required ? list : list.optional();
  }
  if (option.type === 'rules') return z.array(text).optional();
  return (option.type === 'switch' ? z.boolean() : text).optional();
}

export const STUDIES = {
  reads: {},
  actions: {
    study: route(studyRequest, startStudy),
  },
};

export async function startStudy(input: z.output<typeof studyRequest>, services: Services): Promise<Job> {
  const { kind, run, play } = input;
  const study = studyNamed(kind);
  const options = read(optionsSchema(study), input.options);
  if (run === undefined) services.registered.checkRequest(play);
  const given = run === undefined ? play : await requestOfRun(run, play, services);
  checkPrecision(options, given);
  for (const [key, { type }] of sharedOptions(study)) {
    if (type === 'rules') services.registered.checkRequest({ game: given.game, rules: options[key] as string[] });
  }
  const order = { kind, request: { ...given, seed: given.seed ?? freshSeed() }, options };
  const heading = await services.consultGame('checkStudy', order);
  return services.jobs.begin({ ...heading, study: null }, async (job, perform) => {
    job.study = (await perform('study', [order, services.data])) ?? null;
    job.address = job.study && href('/studies', { study: job.study, run });
    return job.study !== null;
  });
}

async function requestOfRun(run: string, play: PlayRequest, services: Services): Promise<PlayRequest> {
  const stray = Object.keys(play).find((key) => key !== 'games' && key !== 'seed');
  if (stray !== undefined) throw new InputError(`play.${stray}: a study of a run takes that from the run`);
  const { plan, request } = services.playableRun(run).manifest;
  return { ...(await services.consultGame('requestOfPlan', plan, request)), ...play };
}
