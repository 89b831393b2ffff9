import * as z from 'zod';
import { InputError, refuse } from '../../sim/base/errors.js';
import { parsePrecision, parseWhole, withCommas } from '../../sim/base/numbers.js';
import { tablesIn } from '../../sim/catalogue/rules.js';
import { listChecks, readCheck } from '../../sim/check/history.js';
import { freshSeed } from '../../sim/plan/make-plan.js';
import type { Plan, PlayRequest } from '../../sim/plan/plan.js';
import { withPrecision } from '../../sim/plan/precision.js';
import { placeOf } from '../../sim/reports/filter.js';
import { RESULTS } from '../../sim/results/columns.js';
import { summariseRuns } from '../../sim/runs/run-list.js';
import { studyIds } from '../../sim/store/documents.js';
import type { StoredRun } from '../../sim/store/runs.js';
import { type StudyCommand, type StudyOption, sharedOptions } from '../../sim/studies/command.js';
import { studyNamed } from '../../sim/studies/list.js';
import { readStudy } from '../../sim/studies/study.js';
import type { Job, Step } from './jobs.js';
import { LIMITS } from './limits.js';
import type { Services } from './services.js';

const text = z.string().min(1);

/** A query string gives one value bare, and several as a list. */
const texts = z.union([text.transform((one) => [one]), z.array(text)]);

/** A number, or one written as on the command line: `1e6`, `250k`. */
function whole(name: string, min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string | number> {
  return z.union([z.string(), z.number()]).transform((given) => parseWhole(name, String(given), min, max));
}

const games = whole('games', 1, LIMITS.games);

const filterFields = { strategy: text.optional(), opponent: text.optional() };

const selectionFields = {
  ...filterFields,
  entrant: text.optional(),
  result: z.enum(RESULTS).optional(),
  from: z.coerce.number().optional(),
  to: z.coerce.number().optional(),
  having: texts.optional(),
};

/** The flags of `sim run`, less those that name a file. `Registered` checks the names that are left. */
const playRequest = z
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

function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  refuse(path.join('.') || 'the request', `${message}`);
}

/** It bounds the games of a run or a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}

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

/** `gone` fires if the page stops waiting. */
export type Route<Answer = unknown> = (input: unknown, services: Services, gone: AbortSignal) => Promise<Answer>;

function route<Schema extends z.ZodType, Answer>(
  schema: Schema,
  answer: (input: z.output<Schema>, services: Services, gone: AbortSignal) => Promise<Answer> | Answer,
): Route<Answer> {
  return async (input, services, gone) => answer(read(schema, input), services, gone);
}

const nothing = z.strictObject({});
const run = text.optional();

function distinctRuns(services: Services, references: readonly string[] = []): StoredRun[] {
  const found = references.length === 0 ? [services.run(undefined)] : references.map((each) => services.run(each));
  return [...new Map(found.map((each) => [each.id, each])).values()];
}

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

/** `GET /api/NAME`, with its input in the query string. Pages take the types of their data from here. */
export const READS = {
  catalogue: route(nothing, (_, { registered }) => registered.games),
  runs: route(nothing, (_, { data }) => summariseRuns(data)),
  jobs: route(nothing, (_, { jobs }) => jobs.list()),
  checks: route(nothing, (_, { data }) => listChecks(data)),
  check: route(z.strictObject({ check: text.optional() }), ({ check }, { data }) => readCheck(data, check)),
  studies: route(z.strictObject({ kind: text.optional() }), ({ kind }, services) =>
    services.analyse('listStudies', services.data, studyIds(services.data, kind)),
  ),
  study: route(z.strictObject({ study: text }), ({ study }, { data }) => readStudy(data, study)),
  plan: route(z.strictObject({ run }), (input, services) => services.run(input.run).manifest.plan),

  balance: route(z.strictObject({ run, ...filterFields }), async ({ run: reference, ...filter }, services) => {
    const stored = services.run(reference);
    const [balance, lengths] = await Promise.all([
      services.analyse('balanceOf', stored, filter),
      services.analyse('lengthsOf', stored, filter),
    ]);
    return { ...balance, lengths };
  }),

  endings: route(z.strictObject({ run, entrant: texts.pipe(z.array(text).min(1).max(5)) }), (input, services) =>
    services.analyse('endingsOf', services.run(input.run), input.entrant),
  ),

  changes: route(z.strictObject({ before: text, after: text }), ({ before, after }, services) =>
    services.analyse('compareRuns', services.run(before), services.run(after)),
  ),

  rules: route(z.strictObject({ game: text.optional(), run, set: texts.optional() }), async (input, services) => {
    if (input.game !== undefined && input.run !== undefined) throw new InputError('give a game or a run, not both');
    const plan = input.run === undefined ? undefined : services.playableRun(input.run).manifest.plan;
    const request = { game: plan?.game ?? input.game, rules: plan && [plan.rules as object], set: input.set };
    services.registered.checkRequest(request);
    const sheet = await services.consultGame('rulesSheet', request);
    return { ...sheet, tables: tablesIn(sheet.rules), file: await services.consultGame('rulesFile', request) };
  }),

  games: route(
    z.strictObject({ run, start: whole('start', 0).optional(), ...selectionFields }),
    ({ run: reference, start, ...selection }, services) =>
      services.analyse('findGames', services.run(reference), selection, start),
  ),

  replay: route(z.strictObject({ run, game: whole('game', 0), seat: whole('seat', 0).optional() }), (input, services) =>
    services.consultGame('replayGame', services.playableRun(input.run), input.game, input.seat),
  ),

  exact: route(solving, async (input, services) => {
    const plan = planToSolve(input, services);
    const odds = services.solutions.get(solutionKey(plan)) ?? null;
    return { odds, fault: odds === null ? await services.consultGame('solveFault', plan) : null };
  }),

  schema: route(z.strictObject({ run: texts.optional() }), (input, services) =>
    services.analyse('schemaOf', distinctRuns(services, input.run)),
  ),
};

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

/** `POST /api/NAME`, with its input as a JSON body. */
export const ACTIONS = {
  play: route(runRequest, async ({ name, precision, ...asked }, services) => {
    checkPrecision({ precision }, asked);
    services.registered.checkRequest(asked);
    const { plan: usual, request } = await services.consultGame('resolveRequest', asked);
    const plan = withPrecision(usual, precision);
    if (plan.games > LIMITS.games) {
      throw new InputError(`precision: that could take over ${withCommas(LIMITS.games)} games; use the command line`);
    }
    return services.jobs.start([{ plan, request, name }]);
  }),

  trial: route(trialRequest, async (trial, services) => {
    const [before, after] = await Promise.all([[], trial.set].map((set) => stepOf({ ...trial, set }, services)));
    const name = `after ${trial.set[0].slice(0, 60)}${trial.set.length > 1 ? ' and more' : ''}`;
    return services.jobs.start([
      { ...before, name: 'before', reuse: true },
      { ...after, name, reuse: true },
    ]);
  }),

  solve: route(solving, (input, services) => {
    const plan = planToSolve(input, services);
    return services.jobs.solve(plan, (odds) => services.solutions.set(solutionKey(plan), odds));
  }),

  study: route(studyRequest, startStudy),

  cancel: route(z.strictObject({ job: text }), ({ job }, { jobs }) => jobs.cancel(job)),

  query: route(z.strictObject({ sql: z.string(), runs: z.array(text).optional() }), ({ sql, runs }, services, gone) =>
    services.query(distinctRuns(services, runs), sql, gone),
  ),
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
  return services.jobs.study(order, await services.consultGame('checkStudy', order));
}

async function requestOfRun(run: string, play: PlayRequest, services: Services): Promise<PlayRequest> {
  const stray = Object.keys(play).find((key) => key !== 'games' && key !== 'seed');
  if (stray !== undefined) throw new InputError(`play.${stray}: a study of a run takes that from the run`);
  const { plan, request } = services.playableRun(run).manifest;
  return { ...(await services.consultGame('requestOfPlan', plan, request)), ...play };
}
