import type { RequestHandler } from 'express';
import { Refusal } from './errors.js';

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
