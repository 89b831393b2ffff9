// The results of studies and checks, a JSON file each, beside the runs.

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  unlinkSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, orNothing, RunError } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';
import { orFailure } from '../base/system-errors.js';
import { writeWhole } from '../files/writing.js';

/** Only files named as we name them are listed, or ever removed. */
const STUDY_FILE = /^(\d{8}-\d{9}-[a-z]+-[0-9a-f]{4})\.json$/;
const CHECK_FILE = /^(\d{8}-\d{9}-[0-9a-f]{4})\.json$/;

/** Ids sort by time. */
function newId(created: string, ...words: string[]): string {
  const digits = created.replace(/\D/g, '');
  return [digits.slice(0, 8), digits.slice(8), ...words, crypto.randomUUID().slice(0, 4)].join('-');
}

/** Newest first. */
function idsIn(folder: string, fileName: RegExp): string[] {
  const ids = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => fileName.exec(name)?.[1] ?? []);
  return ids.sort().reverse();
}

/** Raise it when a stored study's keys change their meaning. Adding keys needs no new format. */
export const STUDY_FORMAT = 1;

const studiesFolder = (dataFolder: string): string => join(dataFolder, 'studies');

export const studyFile = (dataFolder: string, id: string): string => resolve(studiesFolder(dataFolder), `${id}.json`);

export const newStudyId = (kind: string, created: string): string => newId(created, kind);

export const kindOfStudy = (id: string): string => id.split('-')[2];

export function studyIds(dataFolder: string, kind?: string): string[] {
  return idsIn(studiesFolder(dataFolder), STUDY_FILE).filter((id) => kind === undefined || kindOfStudy(id) === kind);
}

/** Called before any game is played, so that none is played for a result that cannot be kept. */
export function makeStudiesFolder(dataFolder: string): void {
  orFailure(InputError, `cannot write to the data folder ${dataFolder}`, () => {
    mkdirSync(studiesFolder(dataFolder), { recursive: true });
    accessSync(studiesFolder(dataFolder), constants.W_OK);
  });
}

export function writeStudyFile(dataFolder: string, id: string, study: object): void {
  const [file, text] = [studyFile(dataFolder, id), `${JSON.stringify(study)}\n`];
  orFailure(RunError, `cannot store the study in ${dataFolder}`, () => writeWhole(file, text));
}

export function readStudyFile(dataFolder: string, id: string): object {
  const file = studyFile(dataFolder, id);
  const text = orFailure(RunError, `cannot read ${file}`, () => readFileSync(file, 'utf8'));
  const study: unknown = orNothing(() => JSON.parse(text));
  if (!isMapValue(study) || typeof study.format !== 'number') throw new RunError(`${file} is damaged`);
  if (study.format > STUDY_FORMAT) {
    throw new RunError(`${file} is in format ${study.format}, which needs a newer balancelab`);
  }
  if (typeof study.verdict !== 'string' || !Array.isArray(study.command)) throw new RunError(`${file} is damaged`);
  return study;
}

export const isStudyId = (text: string): boolean => STUDY_FILE.test(`${text}.json`);

export interface StudyRemoval {
  readonly study: string;
  readonly path: string;
  readonly bytes: number;
  /** Whether it was only a link to a study, which is left as it is. */
  readonly link: boolean;
}

/** Refuses all but the whole id of one of the folder's studies, sound or damaged, and gives the way to remove it. */
export function studyRemover(dataFolder: string, id: string): () => StudyRemoval {
  if (!studyIds(dataFolder).includes(id)) throw new InputError(`there is no study ${JSON.stringify(id)}`);
  if (lstatSync(studiesFolder(dataFolder)).isSymbolicLink())
    throw new InputError(`study ${id} is kept elsewhere, as the folder of studies is a link; remove it there`);
  const path = studyFile(dataFolder, id);
  return () =>
    orFailure(RunError, `cannot remove study ${id}`, () => {
      const file = lstatSync(path);
      unlinkSync(path);
      return { study: id, path, bytes: file.isFile() ? file.size : 0, link: file.isSymbolicLink() };
    });
}

export const CHECKS_KEPT = 50;

const checksFolder = (dataFolder: string): string => join(dataFolder, 'checks');
const fileOf = (dataFolder: string, id: string): string => join(checksFolder(dataFolder), `${id}.json`);

export const newCheckId = (created: string): string => newId(created);
export const checkIds = (dataFolder: string): string[] => idsIn(checksFolder(dataFolder), CHECK_FILE);

/** Stores a result, and drops the oldest beyond those kept. */
export function writeCheckFile(dataFolder: string, id: string, result: object): void {
  mkdirSync(checksFolder(dataFolder), { recursive: true });
  writeWhole(fileOf(dataFolder, id), `${JSON.stringify(result)}\n`);
  for (const old of checkIds(dataFolder).slice(CHECKS_KEPT)) rmSync(fileOf(dataFolder, old), { force: true });
}

export function readCheckFile(dataFolder: string, id: string): unknown {
  return JSON.parse(readFileSync(fileOf(dataFolder, id), 'utf8'));
}
