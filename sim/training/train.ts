// `sim train`: learns a request's game, keeps the player, and finds out how good it is.
import { existsSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { EFFORT, LEARNED, learnedName } from '../../strategies/generic.js';
import { LearnedCache, type LearnedOptions, Subject, type Trained, USUAL_SEED } from '../../workers/learned-plans.js';
import type { Pool } from '../../workers/pool.js';
import { InputError, orRefusal, refuse, unlessStopped } from '../base/errors.js';
import { refuseUnwritable, writeNew } from '../files/writing.js';
import { textOf } from '../learner/file.js';
import { readLearned, withLearned } from '../plan/learned.js';
import { makePlan } from '../plan/make-plan.js';
import type { Plan, PlayRequest } from '../plan/plan.js';
import { Recaster } from '../plan/recasting.js';
import { definitionOf, findMode, findStrategy, type LoadedGame, strategiesOf } from '../plan/registry.js';
import { CODE_FILE, ONLY_MODE } from '../plugins/plugin.js';
import { listed } from '../reports/format.js';
import { type AppraisalOptions, appraise } from './appraisal.js';
import type { Appraisal, StoppedTraining, Training } from './result.js';

export interface TrainOptions extends LearnedOptions {
  /** With `true`, a name that is free. With none, nothing is written. */
  readonly out?: string | true | undefined;
  readonly effort?: number | undefined;
  readonly unaided?: boolean | undefined;
  /** Told of each step: `usual` is the strategy that the scores of `onLearning` are against. */
  onStart?(plan: Plan, usual: string): void;
  onTrained?(): void;
}

type Lessons = Pick<Training, 'seed' | 'effort' | 'unaided'>;

export async function train(
  request: PlayRequest,
  pool: Pool,
  options: TrainOptions,
): Promise<Training | StoppedTraining> {
  const started = performance.now();
  const { effort = EFFORT.default, unaided = false } = options;
  if (!(effort >= EFFORT.min && effort <= EFFORT.max))
    throw new InputError(`--effort must be a number from ${EFFORT.min} to ${EFFORT.max}, not ${effort}`);
  const seed = request.seed ?? USUAL_SEED;
  const plan = await makePlan({ ...request, seed });
  const game = await definitionOf(plan);
  const given = strategiesGiven(game, plan, request);
  const wanted = options.out === true ? freeName(plan) : options.out && checkedOut(options.out);
  const subject = new Subject(game, plan, given);
  await refuseCampaign(subject, pool);

  options.onStart?.(plan, subject.recaster.usual);
  const lessons = { seed, effort, unaided };
  const trained = await practise(subject, lessons, pool, options);
  const { file, isWhole, sparring } = trained;
  // A player that is only part trained must not replace a whole one.
  const out = wanted && !isWhole && existsSync(wanted) ? freeName(plan) : wanted;
  if (out !== undefined) writeNew(out, textOf(file), true);
  const kept = { file: out ?? null, seed, decisions: file.decisions };
  const stopped = { ...kept, interrupted: true, against: [] } as const;
  if (!isWhole) return stopped;

  options.onTrained?.();
  const appraisal = await measure(subject, trained, pool, { ...options, games: request.games });
  if (appraisal === undefined) return stopped;
  return { ...kept, ...appraisal, effort, unaided, sparring, seconds: secondsSince(started) };
}

export const secondsSince = (started: number): number => Math.round(performance.now() - started) / 1000;

/** Trains a player. One that `learned` would come to as well is left in its cache. */
export async function practise(
  subject: Subject,
  lessons: Lessons,
  pool: Pool,
  options: LearnedOptions,
): Promise<Trained> {
  const trained = await subject.train(lessons, pool, options);
  if (trained.isWhole && lessons.seed === USUAL_SEED && !lessons.unaided)
    new LearnedCache(options.data, subject, lessons.effort).write([trained.file]);
  return trained;
}

/** A game may have a strategy of its own called `learned`. */
export const isLearnedOurs = (game: LoadedGame, { mode }: Plan): boolean =>
  strategiesOf(findMode(game, mode))[LEARNED].isLearned === true;

/** Appraises a trained player. It gives nothing if it is stopped. */
export function measure(
  { game, plan, first }: Subject,
  { file, decisionsInAGame, exploit }: Trained,
  pool: Pool,
  options: Partial<AppraisalOptions>,
): Promise<Appraisal | undefined> {
  const { data, games, onMeasuring, signal = new AbortController().signal } = options;
  const name = isLearnedOurs(game, plan) ? LEARNED : `${LEARNED}.json`;
  const withPlayer = withLearned(game, { [name === LEARNED ? learnedName(EFFORT.default) : name]: [file] });
  const [recaster, player] = [new Recaster(withPlayer, plan, first), { name, file, decisionsInAGame, exploit }];
  return unlessStopped(signal, appraise(recaster, player, pool, { data, signal, games, onMeasuring }));
}

/** Those that the request names for its field are the ones to beat, ahead of the game's own. */
function strategiesGiven(game: LoadedGame, plan: Plan, { strategies = [] }: PlayRequest): string[] {
  const mode = findMode(game, plan.mode);
  const names = [...new Set(plan.entrants.flatMap(({ against, strategy }) => (against ? [] : strategy)))];
  const unused = strategies.find((name) => !names.includes(name));
  if (unused !== undefined) refuse(`--strategy ${unused}`, 'it is not used, since every entrant names its own');
  const isUsual = (name: string): boolean => strategies.length === 0 && name === Object.keys(strategiesOf(mode))[0];
  return names.filter((name) => {
    const { definition, parameters } = findStrategy(mode, name);
    const cannot = definition.looksAhead
      ? 'it looks ahead, which is too slow'
      : definition.isLearned && parameters.effort !== undefined && 'it has yet to be trained';
    if (cannot && !isUsual(name))
      throw new InputError(`cannot practise against ${name}, as ${cannot}; compare them afterwards with "sim run"`);
    return !cannot && !(isUsual(name) && name === 'random');
  });
}

async function refuseCampaign(subject: Subject, pool: Pool): Promise<void> {
  const inner = await subject.innerModes(pool);
  if (inner.length === 0) return;
  const within = `train ${listed(
    inner.map((mode) => `--mode ${mode}`),
    'or',
  )} and play the file in it, or run it with --strategy learned`;
  throw new InputError(`${subject.plan.mode} is a campaign, and only the games within it can be learned; ${within}`);
}

function freeName({ game, mode }: Plan): string {
  const stem = (mode === ONLY_MODE ? game : `${game}-${mode}`).replace(/[^\p{L}\p{N}_-]/gu, '-');
  for (let number = 1; ; number++) {
    const file = `${stem}${number === 1 ? '' : `-${number}`}.learned.json`;
    if (!existsSync(file)) return checkedOut(file);
  }
}

/** An earlier player is replaced, as training again is the way to renew one. Nothing else is. */
function checkedOut(file: string): string {
  const where = `--out ${file}`;
  if (existsSync(file) && statSync(file).isDirectory()) refuse(where, 'it is a folder');
  if (CODE_FILE.test(file) || extname(file) === '' || /:(?![/\\])/.test(file))
    refuse(where, 'a learned strategy is data, so give it a name such as mine.learned.json');
  if (existsSync(file) && orRefusal(() => readLearned(file)) instanceof InputError)
    refuse(where, 'the file exists, and is not a sound learned strategy; name another');
  refuseUnwritable(file);
  return file;
}
