// The frame of every study: what a kind of study provides, and how one is run, stored and read.

import { needsNetworks } from '../../workers/learn-ahead.js';
import type { Pool } from '../../workers/pool.js';
import { InputError, messageOf, RunError } from '../base/errors.js';
import { PRODUCT_VERSION } from '../base/product.js';
import { freshSeed, warnOfStalePlayers } from '../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../plan/plan.js';
import type { PlanPlugin } from '../plugins/plugin.js';
import { caveatOf } from '../reports/format.js';
import { type ShownNames, shownNamesOf } from '../reports/shown-names.js';
import {
  kindOfStudy,
  makeStudiesFolder,
  newStudyId,
  readStudyFile,
  STUDY_FORMAT,
  studyIds,
  writeStudyFile,
} from '../store/documents.js';
import { commandLine, type StudyCommand } from './command.js';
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
export interface StudyKind<Options = object, Result extends StudyResult = StudyResult> {
  /** Plays nothing. Whatever is wrong with the input is an `InputError`, thrown here. */
  prepare(request: SeededRequest, options: Options): Promise<Prepared<Result>>;
  /**
   * Whether it has `learned` adapt to the rules that it reports on. Otherwise that is trained once, on the plan as
   * given.
   */
  readonly adapts?: boolean;
  /** The figures for a terminal, which go between the heading and the verdict. */
  print(study: Study<Result>): string;
  /** Acts on the options that only the command line has, before the seed is chosen. */
  fromCommandLine?(request: PlayRequest, options: Options): readonly [PlayRequest, Options];
  /** Whether the command should exit with a failure. */
  failed?(result: Result, options: Options): boolean;
}

export interface ListedStudy extends StudyCommand {
  load(): Promise<StudyKind>;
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

const NOT_ADAPTED =
  'learned was trained once, on the rules and field as given, and has not adapted to the others that were tried.';

/** Checks a study's input, plays it and stores the result. If it is stopped, it throws and stores nothing. */
export async function runStudy(
  kind: ListedStudy,
  given: PlayRequest,
  options: object,
  pool: Pool,
  sessionOptions: SessionOptions & { readonly data: string },
): Promise<Study> {
  const [created, start] = [new Date().toISOString(), performance.now()];
  const request = { ...given, seed: given.seed ?? freshSeed() };
  const studyKind = await kind.load();
  const { plan, perform } = await studyKind.prepare(request, options);
  makeStudiesFolder(sessionOptions.data);
  const session = new Session(pool, sessionOptions);
  await warnOfStalePlayers(plan);
  const fixed = !studyKind.adapts && (await needsNetworks(plan));
  if (fixed) await session.learnOn(plan);
  const found = await perform(session);
  const result = fixed ? { ...found, warnings: [...found.warnings, NOT_ADAPTED] } : found;
  const { title, noun } = plan.description;
  const caveat = caveatOf(plan.description);
  const plugins = plan.versions.plugins ?? [];
  // The dashboard calls a designer's game by its name, and the command line by its file.
  const game = plugins.find((plugin) => plugin.kind === 'game')?.file ?? request.game;
  const heading: StudyHeading = {
    format: STUDY_FORMAT,
    product: PRODUCT_VERSION,
    study: newStudyId(kind.name, created),
    kind: kind.name,
    created,
    command: commandLine(kind, { ...request, game }, options),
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

export type StudySummary =
  | Pick<Study, 'study' | 'kind' | 'created' | 'title' | 'mode' | 'command' | 'verdict'>
  | { readonly study: string; readonly kind: string; readonly problem: string };

/** A damaged study is listed with its problem, and does not hide the others. */
export function listStudies(data: string, ids: readonly string[] = studyIds(data)): StudySummary[] {
  return ids.map((id) => {
    try {
      const { kind, created, title, mode, command, verdict } = readStudyFile(data, id) as Study;
      if ([kind, created, title, mode].some((each) => typeof each !== 'string'))
        throw new RunError(`study ${id} is damaged`);
      return { study: id, kind, created, title, mode, command, verdict };
    } catch (error) {
      return { study: id, kind: kindOfStudy(id), problem: messageOf(error) };
    }
  });
}

/** Looked for among the folder's studies, never by path. */
export function readStudy(data: string, id: string): Study {
  if (!studyIds(data).includes(id)) throw new InputError(`there is no study ${JSON.stringify(id)}`);
  return readStudyFile(data, id) as Study;
}
