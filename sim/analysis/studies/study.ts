import type { Pool } from '../../../workers/pool.js';
import { freshSeed } from '../../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../../plan/plan.js';
import type { PlanPlugin } from '../../plan/plugins/plugin.js';
import { PRODUCT_VERSION } from '../../plan/product.js';
import { makeStudiesFolder, newStudyId, STUDY_FORMAT, writeStudyFile } from '../../store/studies.js';
import { type ShownNames, shownNamesOf } from '../shown-names.js';
import { playFlagsOf } from './command.js';
import { Session, type SessionOptions } from './session.js';

export type SeededRequest = PlayRequest & { readonly seed: number };

/** What every kind of study finds, besides its own figures. */
export interface Finding {
  /** The answer in a sentence or two, with its uncertainty. */
  readonly verdict: string;
  readonly warnings: readonly string[];
}

/** A study whose input has passed every check. */
export interface Prepared<Result extends Finding> {
  /** The plan as given, which the study's heading describes. */
  readonly plan: Plan;
  perform(session: Session): Promise<Result>;
}

/** A question that takes many plans to answer. Its options and its result are plain data. */
export interface StudyKind<Options, Result extends Finding> {
  /** Its command, in lower-case letters. */
  readonly name: string;
  /** The options as the words of a command line. */
  flagsOf(options: Options): string[];
  /** Plays nothing. Whatever is wrong with the input is an `InputError`, thrown here. */
  prepare(request: SeededRequest, options: Options): Promise<Prepared<Result>>;
}

export interface StudyHeading {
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
export type Study<Result extends Finding = Finding> = StudyHeading & Result;

/** Checks a study's input, plays it and stores the result. If it is stopped, it throws and stores nothing. */
export async function runStudy<Options, Result extends Finding>(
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
