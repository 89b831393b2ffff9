// Finding a stored study by what a user calls it.
import { InputError } from '../base/errors.js';
import { advice } from '../base/suggestions.js';
import { commandIn } from '../store/advice.js';
import { kindOfStudy, studyIds } from '../store/documents.js';

/** The id of a study, from its id, the start of that, or its kind (the latest of that kind). */
export function locateStudy(data: string, reference: string): string {
  const ids = studyIds(data);
  if (ids.length === 0) throw new InputError(`there are no studies in ${data}`);
  const latest = ids.find((id) => kindOfStudy(id) === reference);
  const matches = latest ? [latest] : ids.filter((id) => reference !== '' && id.startsWith(reference));
  if (matches.length === 1) return matches[0];
  if (matches.length > 1)
    throw new InputError(
      `${matches.length} studies start with "${reference}"; "${commandIn(data, 'studies')}" lists them`,
    );
  const valid = [...new Set(ids.map(kindOfStudy)), ...ids.slice(0, 100)];
  throw new InputError(`unknown study ${JSON.stringify(reference)}${advice(reference, valid)}`);
}
