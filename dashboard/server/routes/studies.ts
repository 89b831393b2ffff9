// Starting studies.
import * as z from 'zod';
import { freshSeed } from '../../../sim/plan/make-plan.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { type StudyCommand, type StudyOption, sharedOptions } from '../../../sim/studies/command.js';
import { studyNamed } from '../../../sim/studies/list.js';
import { href } from '../../address.js';
import type { Job } from '../jobs.js';
import type { Services } from '../services.js';
import { checkPrecision, precision, requestOf, subjectFields } from './requests.js';
import { read, route, text, whole } from './route.js';

export const studyRequest = z.strictObject({ kind: text, ...subjectFields, options: z.unknown().default({}) });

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
  const { kind, run } = input;
  const study = studyNamed(kind);
  const options = read(optionsSchema(study), input.options);
  const asked = await requestOf(input, services);
  const given = kind === 'sweep' && run !== undefined ? withoutSwept(asked, options.vary as string[]) : asked;
  checkPrecision(options, given);
  for (const [key, { type }] of sharedOptions(study)) {
    if (type === 'rules') services.registered.checkRequest({ game: given.game, rules: options[key] as string[] });
  }
  const order = { kind, request: { ...given, seed: given.seed ?? freshSeed() }, options };
  const heading = await services.consultGame('checkStudy', order);
  return services.jobs.begin({ ...heading, study: null, mayEndSooner: kind === 'tune' }, async (job, perform) => {
    job.study = (await perform('study', [order, services.data])) ?? null;
    job.address = job.study && href('/studies', { study: job.study, run });
    return job.study !== null;
  });
}

/** A run may have changed the very key that is to be swept. The sweep's values then take the place of the run's. */
function withoutSwept(request: PlayRequest, vary: readonly string[]): PlayRequest {
  const keyOf = (line: string): string => line.split('=')[0].trim();
  return { ...request, set: request.set?.filter((line) => !vary.map(keyOf).includes(keyOf(line))) };
}
