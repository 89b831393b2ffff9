import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, RunError } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';
import { systemCause } from '../base/system-errors.js';
import { writeWhole } from '../files/writing.js';

/** Raise it when a stored study's keys change their meaning. Adding keys needs no new format. */
export const STUDY_FORMAT = 1;

/** Only files named as we name them are listed. */
const STUDY_FILE = /^(\d{8}-\d{9}-[a-z]+-[0-9a-f]{4})\.json$/;

const studiesFolder = (dataFolder: string): string => join(dataFolder, 'studies');

export const studyFile = (dataFolder: string, id: string): string => resolve(studiesFolder(dataFolder), `${id}.json`);

/** Ids sort by time. */
export function newStudyId(kind: string, created: string): string {
  const digits = created.replace(/\D/g, '');
  return `${digits.slice(0, 8)}-${digits.slice(8)}-${kind}-${crypto.randomUUID().slice(0, 4)}`;
}

export const kindOfStudy = (id: string): string => id.split('-')[2];

/** Newest first. */
export function studyIds(dataFolder: string, kind?: string): string[] {
  const names = existsSync(studiesFolder(dataFolder)) ? readdirSync(studiesFolder(dataFolder)) : [];
  return names
    .flatMap((name) => STUDY_FILE.exec(name)?.[1] ?? [])
    .filter((id) => kind === undefined || kindOfStudy(id) === kind)
    .sort()
    .reverse();
}

/** Called before any game is played, so that none is played for a result that cannot be kept. */
export function makeStudiesFolder(dataFolder: string): void {
  try {
    mkdirSync(studiesFolder(dataFolder), { recursive: true });
    accessSync(studiesFolder(dataFolder), constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write to the data folder ${dataFolder}: ${systemCause(error)}`);
  }
}

export function writeStudyFile(dataFolder: string, id: string, study: object): void {
  try {
    writeWhole(studyFile(dataFolder, id), `${JSON.stringify(study)}\n`);
  } catch (error) {
    throw new RunError(`cannot store the study in ${dataFolder}: ${systemCause(error)}`);
  }
}

export function readStudyFile(dataFolder: string, id: string): object {
  const file = studyFile(dataFolder, id);
  const study = parsed(file);
  if (!isMapValue(study) || typeof study.format !== 'number') throw new RunError(`${file} is damaged`);
  if (study.format > STUDY_FORMAT) {
    throw new RunError(`${file} is in format ${study.format}, which needs a newer balancelab`);
  }
  if (typeof study.verdict !== 'string' || !Array.isArray(study.command)) throw new RunError(`${file} is damaged`);
  return study;
}

function parsed(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw new RunError(`cannot read ${file}: ${systemCause(error)}`);
  }
}

export const CHECKS_KEPT = 50;

/** Only files named as we name them are listed, or ever removed. */
const CHECK_FILE = /^(\d{8}-\d{9}-[0-9a-f]{4})\.json$/;

const checksFolder = (dataFolder: string): string => join(dataFolder, 'checks');
const fileOf = (dataFolder: string, id: string): string => join(checksFolder(dataFolder), `${id}.json`);

/** Ids sort by time. */
export function newCheckId(created: string): string {
  const digits = created.replace(/\D/g, '');
  return `${digits.slice(0, 8)}-${digits.slice(8)}-${crypto.randomUUID().slice(0, 4)}`;
}

/** Newest first. */
export function checkIds(dataFolder: string): string[] {
  const names = existsSync(checksFolder(dataFolder)) ? readdirSync(checksFolder(dataFolder)) : [];
  return names
    .flatMap((name) => CHECK_FILE.exec(name)?.[1] ?? [])
    .sort()
    .reverse();
}

/** Stores a result, and drops the oldest beyond those kept. */
export function writeCheckFile(dataFolder: string, id: string, result: object): void {
  mkdirSync(checksFolder(dataFolder), { recursive: true });
  writeWhole(fileOf(dataFolder, id), `${JSON.stringify(result)}\n`);
  for (const old of checkIds(dataFolder).slice(CHECKS_KEPT)) rmSync(fileOf(dataFolder, old), { force: true });
}

export function readCheckFile(dataFolder: string, id: string): unknown {
  return JSON.parse(readFileSync(fileOf(dataFolder, id), 'utf8'));
}
