import { join, resolve, sep } from 'node:path';
import type { ErrorRequestHandler, RequestHandler } from 'express';
import { InputError, messageOf, RunError } from '../../sim/base/errors.js';
import { withCommas } from '../../sim/base/numbers.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';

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
  const { status = 500, limit = 0 } = error as { status?: number; limit?: number };
  if (status === 413) return new Refusal(413, `the request is over ${withCommas(limit)} bytes`);
  if (status < 500) return new Refusal(status, `the request cannot be read: ${messageOf(error)}`);
  console.error(error);
  return new Refusal(500, `the dashboard failed: ${messageOf(error)}`);
}

/** Every failure is answered as `{ error }`, in one line. */
export const answerFailure: ErrorRequestHandler = (error, _request, response, _next): void => {
  const { status, message } = refusalFor(error);
  response.status(status).json({ error: message });
};

const FAILURES = new Set(['error', 'problem', 'fault']);

/** For `JSON.stringify`: a failure names a file from within the folder that it is in, and not where that folder is. */
export function withoutFolders(data: string): (key: string, value: unknown) => unknown {
  const folders = [resolve(data), PACKAGE_ROOT, process.cwd()]
    .map((folder) => join(folder, sep))
    .filter(({ length }) => length > 1);
  const shorter = (text: string): string =>
    folders.reduce((sofar, folder) => sofar.replaceAll(folder, ''), text.replace(` in ${data};`, ' yet;'));
  return (key, value) => (typeof value === 'string' && FAILURES.has(key) ? shorter(value) : value);
}

/** Any port, so that a tunnel works. Another name could be a stranger's, pointed at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = {
  // Plot writes a style element into each chart.
  'Content-Security-Policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

/** Turns away whatever another site makes the user's browser send. A link from elsewhere to a view still opens. */
export const ownPagesOnly: RequestHandler = (request, response, next): void => {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = request.headers;
  response.set(HEADERS);
  if (!OWN_HOST.test(host)) throw new Refusal(403, 'the dashboard answers only at 127.0.0.1 or localhost');
  const foreignCall = /^\/api\//i.test(request.path) && site !== 'same-origin' && site !== 'none';
  if (foreignCall || (origin !== undefined && origin !== `http://${host}`)) {
    throw new Refusal(403, 'the dashboard answers only its own pages');
  }
  next();
};
