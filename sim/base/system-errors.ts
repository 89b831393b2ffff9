import { getSystemErrorMap } from 'node:util';
import { messageOf } from './errors.js';

/** The cause of a failed file operation in words, without Node's code and call: `permission denied`. */
export function systemCause(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'it is a folder';
  if (code === 'EEXIST') return 'a file of that name is in the way';
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? messageOf(error);
}

/** Does some work on files. If it fails, the error says what could not be done, and then the system's cause. */
export function orFailure<T>(Failure: new (message: string) => Error, what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Failure(`${what}: ${systemCause(error)}`);
  }
}
