/** The user asked for something impossible. The message is one line that names the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** What some work gives, or else its refusal of the input. Any other failure is thrown. */
export function orRefusal<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What some work gives, or nothing if it failed because the signal stopped it. */
export function unlessStopped<T>(signal: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown): undefined => {
    if (!signal.aborted) throw error;
  });
}

/** Sound input, but the work failed: a game broke a rule of the engine, or a stored run is damaged. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

/** A strategy changed what it may only read, so nothing that follows can be trusted. */
export class ForbiddenWrite extends RunError {}

export const SHARED_BY_COPY =
  'playing on a "copy" changed the original, so the two share something; copy every nested part, or use deepCopy';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function noOptions(seat: number): RunError {
  return new RunError(`seat ${seat} was asked to choose from no options`);
}

/** A value as JSON, with what its maps and sets hold. */
export function asText(value: unknown): string {
  const spelt = (_key: string, part: unknown): unknown =>
    part instanceof Map ? { Map: [...part] } : part instanceof Set ? { Set: [...part] } : part;
  try {
    return JSON.stringify(value, spelt) ?? String(value);
  } catch {
    return 'a value that JSON cannot show';
  }
}

export function illegalChoice(seat: number, choice: unknown, options: readonly unknown[]): RunError {
  if (choice instanceof Promise) {
    return new RunError(`seat ${seat} chose a Promise; a strategy cannot be async, and must return the option itself`);
  }
  const [chosen, offered] = [asText(choice), options.map(asText)];
  const hint = typeof choice === 'object' && offered.includes(chosen) ? '; return the option itself, not a copy' : '';
  return new RunError(`seat ${seat} chose ${chosen}, which is not one of ${offered.join(', ')}${hint}`);
}

/** Refuses some input. `where` is the flag, or the file and line, that the message blames. */
export function refuse(where: string, cause: string): never {
  throw new InputError(`${where}: ${cause}`);
}

/** What some work gives, or nothing if it fails in any way. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Why some input is refused. Any other failure is thrown on. */
export function refusalOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
