/** The user asked for something impossible. The message is one line that names the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Sound input, but the work failed: a game broke a rule of the engine, or a stored run is damaged. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function noOptions(seat: number): RunError {
  return new RunError(`seat ${seat} was asked to choose from no options`);
}

export function illegalChoice(seat: number, choice: unknown, options: readonly unknown[]): RunError {
  const show = (value: unknown): string => JSON.stringify(value) ?? String(value);
  return new RunError(`seat ${seat} chose ${show(choice)}, which is not one of ${options.map(show).join(', ')}`);
}
