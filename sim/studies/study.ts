import type { Pool } from '../../workers/pool.js';
import { showPrecision } from '../base/numbers.js';
import { PRODUCT_VERSION } from '../base/product.js';
import { freshSeed } from '../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../plan/plan.js';
import type { PlanPlugin } from '../plugins/plugin.js';
import { type ShownNames, shownNamesOf } from '../reports/shown-names.js';
import { makeStudiesFolder, newStudyId, STUDY_FORMAT, writeStudyFile } from '../store/documents.js';
import { Session, type SessionOptions } from './session.js';

export type SeededRequest = PlayRequest & { readonly seed: number };

/** What every kind of study finds, besides its own figures. */
export interface StudyResult {
  /** The answer in a sentence or two, with its uncertainty. */
  readonly verdict: string;
  readonly warnings: readonly string[];
}

/** A study whose input has passed every check. */
export interface Prepared<Result extends StudyResult> {
  /** The plan as given, which the study's heading describes. */
  readonly plan: Plan;
  perform(session: Session): Promise<Result>;
}

/** A question that takes many plans to answer. Its options and its result are plain data. */
export interface StudyKind<Options, Result extends StudyResult> {
  /** Its command, in lower-case letters. */
  readonly name: string;
  /** The options as the words of a command line. */
  flagsOf(options: Options): string[];
  /** Plays nothing. Whatever is wrong with the input is an `InputError`, thrown here. */
  prepare(request: SeededRequest, options: Options): Promise<Prepared<Result>>;
}

interface StudyHeading {
  readonly format: number;
  readonly product: string;
  readonly study: string;
  readonly kind: string;
  readonly created: string;
  /** The words after `sim` that give the same result again. */
  readonly command: readonly string[];
  readonly game: string;
  readonly mode: string;
  readonly title: string;
  readonly noun: readonly [string, string];
  readonly caveat: string | null;
  readonly seed: number;
  readonly ruleChanges: readonly RuleChange[];
  readonly plugins: readonly PlanPlugin[];
  readonly shownNames: ShownNames;
  /** Over all of its plans. */
  readonly gamesPlayed: number;
  readonly seconds: number;
}

/** What is stored, and what a study's `--json` prints. */
export type Study<Result extends StudyResult = StudyResult> = StudyHeading & Result;

/** Checks a study's input, plays it and stores the result. If it is stopped, it throws and stores nothing. */
export async function runStudy<Options, Result extends StudyResult>(
  kind: StudyKind<Options, Result>,
  given: PlayRequest,
  options: Options,
  pool: Pool,
  sessionOptions: SessionOptions & { readonly data: string },
): Promise<Study<Result>> {
  const [created, start] = [new Date().toISOString(), performance.now()];
  const request = { ...given, seed: given.seed ?? freshSeed() };
  const { plan, perform } = await kind.prepare(request, options);
  makeStudiesFolder(sessionOptions.data);
  const session = new Session(pool, sessionOptions);
  const result = await perform(session);
  const { title, noun, caveat = null } = plan.description;
  const plugins = plan.versions.plugins ?? [];
  // The dashboard calls a designer's game by its name, and the command line by its file.
  const game = plugins.find((plugin) => plugin.kind === 'game')?.file ?? request.game;
  const heading: StudyHeading = {
    format: STUDY_FORMAT,
    product: PRODUCT_VERSION,
    study: newStudyId(kind.name, created),
    kind: kind.name,
    created,
    command: [kind.name, ...playFlagsOf({ ...request, game }), ...kind.flagsOf(options)],
    game: plan.game,
    mode: plan.mode,
    title,
    noun,
    caveat,
    seed: request.seed,
    ruleChanges: plan.ruleChanges,
    plugins,
    shownNames: shownNamesOf(plan),
    gamesPlayed: session.played,
    seconds: Math.round(performance.now() - start) / 1000,
  };
  const study = { ...heading, ...result };
  writeStudyFile(sessionOptions.data, heading.study, study);
  return study;
}

type Value = string | number | undefined;

/** A flag before each of its values: none if it has none. */
export function flag(name: string, values: Value | readonly Value[]): string[] {
  return [values].flat().flatMap((value) => (value === undefined ? [] : [name, String(value)]));
}

export const precisionFlag = (precision: number | undefined): string[] =>
  flag('--precision', precision && showPrecision(precision).replace('±', ''));

/** A request as the words of a command line. */
export function playFlagsOf(request: PlayRequest): string[] {
  const { game, rules = [], set = [] } = request;
  const named = rules.filter((layer) => typeof layer === 'string');
  // An overlay that has no file merges just as its keys would, one `--set` each.
  const inline = rules
    .filter((layer) => typeof layer !== 'string')
    .flatMap((layer) => Object.entries(layer).map(([key, value]) => `${key}=${JSON.stringify(value)}`));
  return [
    ...(game === undefined ? [] : [game]),
    ...flag('--mode', request.mode),
    ...flag('--games', request.games),
    ...flag('--roster', request.roster),
    ...flag('--entrant', request.entrants),
    ...flag('--sample', request.sample),
    ...flag('--against', request.against),
    ...flag('--strategy', request.strategies),
    ...flag('--seats', request.seats),
    ...flag('--rules', named),
    ...flag('--set', [...inline, ...set]),
    ...flag('--step-limit', request.stepLimit),
    ...flag('--seed', request.seed),
  ];
}
