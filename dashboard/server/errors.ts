import type { ErrorRequestHandler } from 'express';
import { InputError, messageOf, RunError } from '../../sim/engine/errors.js';
import { withCommas } from '../../sim/plan/numbers.js';
import { LIMITS } from './limits.js';

/** A request that is turned away with a status of its own. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) return new Refusal(400, error.message);
  if (error instanceof RunError) return new Refusal(422, error.message);
  // Express's own errors carry a status.
  const { status = 500 } = error as { status?: number };
  if (status === 413) return new Refusal(413, `the request is over ${withCommas(LIMITS.requestBytes)} bytes`);
  if (status < 500) return new Refusal(status, `the request cannot be read: ${messageOf(error)}`);
  console.error(error);
  return new Refusal(500, `the dashboard failed: ${messageOf(error)}`);
}

/** Every failure is answered as `{ error }`, in one line. */
export const answerFailure: ErrorRequestHandler = (error, _request, response, _next): void => {
  const { status, message } = refusalFor(error);
  response.status(status).json({ error: message });
};
