import { InputError, messageOf } from '../base/errors.js';
import { kindOfStudy, readStudyFile, studyIds } from '../store/documents.js';
import type { Study } from './study.js';

export type StudySummary =
  | Pick<Study, 'study' | 'kind' | 'created' | 'title' | 'mode' | 'command' | 'verdict'>
  | { readonly study: string; readonly kind: string; readonly problem: string };

/** A damaged study is listed with its problem, and does not hide the others. */
export function listStudies(data: string, ids: readonly string[] = studyIds(data)): StudySummary[] {
  return ids.map((id) => {
    try {
      const { kind, created, title, mode, command, verdict } = readStudyFile(data, id) as Study;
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
