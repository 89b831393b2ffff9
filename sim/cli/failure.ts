import { CommanderError } from 'commander';
import { withoutPasswordsOf } from '../../workers/queue/address.js';
import { InputError, RunError } from '../base/errors.js';

export const EXIT = { done: 0, failed: 1, badInput: 2, interrupted: 130 } as const;

/** Prints a failure and gives the exit status for it. Only a bug of ours gets a stack trace. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.done;
    if (error.code !== 'commander.help') printError(error.message.replace(/^error: /, ''));
    return EXIT.badInput;
  }
  if (error instanceof InputError || error instanceof RunError) printError(error.message);
  else console.error(error);
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

function printError(message: string): void {
  console.error(`error: ${withoutPasswordsOf(process.argv, message).replace(/\s*\p{Cc}+\s*/gu, ' ')}`);
}
