// Trainings on a stored run's game, rules and field, kept with their players in the data folder's cache.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtCode } from '../../workers/built-code.js';
import { type LearnedOptions, Subject, USUAL_SEED } from '../../workers/learned-plans.js';
import type { Pool } from '../../workers/pool.js';
import { orNothing, RunError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';
import { writeWhole } from '../files/writing.js';
import { digestOf, type LearnedFile } from '../learner/file.js';
import type { Plan } from '../plan/plan.js';
import { definitionOf } from '../plan/registry.js';
import type { AppraisalOptions } from './appraisal.js';
import type { Training } from './result.js';
import { measure, practise, secondsSince } from './train.js';

const CACHE_FOLDER = 'training-cache';

/** What a designer chooses of a training. */
export type Regime = Pick<Training, 'effort' | 'unaided'>;

export interface KeptTraining {
  readonly finished: string;
  readonly training: Training;
  readonly player: LearnedFile;
}

/** Whatever strategies the run played, it is learned as `--strategy learned` would learn it. */
export async function subjectOf({ recorded: _recorded, ...plan }: Plan): Promise<Subject> {
  return new Subject(await definitionOf(plan), { ...plan, seed: USUAL_SEED });
}

/** Runs that differ only in their dice, their length or their strategies share a folder. */
const folderOf = (data: string, subject: Subject): string =>
  join(data, CACHE_FOLDER, digestOf([builtCode(), subject.digest]));

/** Newest first. It is only a cache: a file that is not as it was written is passed over. */
export function keptTrainings(data: string, subject: Subject): KeptTraining[] {
  const folder = folderOf(data, subject);
  const read = (name: string): KeptTraining[] => {
    const { digest, ...kept } = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    return digest === digestOf(kept) ? [kept] : [];
  };
  const names = (orNothing(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith('.json'));
  return names
    .flatMap((name) => orNothing(() => read(name)) ?? [])
    .sort((a, b) => b.finished.localeCompare(a.finished));
}

type Options = LearnedOptions & Pick<AppraisalOptions, 'onMeasuring'> & { readonly data: string };

/** Trains, measures and keeps a player, and says whether it got to the end. */
export async function trainAndKeep(subject: Subject, regime: Regime, pool: Pool, options: Options): Promise<boolean> {
  const started = performance.now();
  const { effort, unaided } = regime;
  const folder = folderOf(options.data, subject);
  const keeping = (work: () => unknown): unknown => orFailure(RunError, 'the training cannot be kept', work);
  keeping(() => mkdirSync(folder, { recursive: true }));
  const lessons = { seed: USUAL_SEED, effort, unaided };
  const trained = await practise(subject, lessons, pool, options);
  const appraisal = trained.isWhole ? await measure(subject, trained, pool, options) : undefined;
  if (appraisal === undefined) return false;
  const { file: player, sparring } = trained;
  const training = {
    ...lessons,
    ...appraisal,
    file: null,
    decisions: player.decisions,
    sparring,
    seconds: secondsSince(started),
  };
  const kept: KeptTraining = { finished: new Date().toISOString(), training, player };
  const file = join(folder, `${unaided ? 'unaided' : 'aided'}-${effort}.json`);
  keeping(() => writeWhole(file, JSON.stringify({ ...kept, digest: digestOf(kept) })));
  return true;
}
