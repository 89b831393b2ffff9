import { InputError, RunError } from '../sim/engine/errors.js';
import type { Failure } from './messages.js';
import { GameFailure } from './play-batch.js';

/** A thread died or never started. Unlike other failures, it may not happen a second time. */
export class ThreadFailure extends RunError {}

/** Gives nothing for an error that is not the plan's own. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof GameFailure) return { game: error.game, reason: error.reason };
  if (error instanceof ThreadFailure || !(error instanceof InputError || error instanceof RunError)) return undefined;
  return { reason: error.message, badInput: error instanceof InputError };
}

export function errorOf({ game, reason, badInput }: Failure): Error {
  return game === undefined ? new (badInput ? InputError : RunError)(reason) : new GameFailure(game, reason);
}
