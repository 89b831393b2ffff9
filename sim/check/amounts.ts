import * as z from 'zod';
import { InputError } from '../base/errors.js';

/** A rate is a score or a share of games, from 0 to 1. A number is a measure's mean, in its own units. */
export type Unit = 'rate' | 'number';

/** As written in a config: `40%` or `12.5`. */
type Amount = string | number;

const PERCENTAGE = /^(\d+\.?\d*|\.\d+) ?%$/;

export const amount = z.custom<Amount>(
  (value) => typeof value === 'number' || (typeof value === 'string' && PERCENTAGE.test(value)),
  'must be a percentage such as 40%, or a plain number for a mean',
);

/** A rate needs its % sign, since a bare 1 could mean one point or all of them. `what` begins the message. */
export function readAmount(written: Amount, unit: Unit, what: string): number {
  if (typeof written === 'number') {
    if (unit === 'number') return written;
    throw new InputError(`${what} is for a rate, so write it as a percentage with its % sign, not ${written}`);
  }
  if (unit === 'number') throw new InputError(`${what} is for a mean, so write it as a plain number, not ${written}`);
  const rate = Number(`${PERCENTAGE.exec(written)?.[1]}e-2`);
  if (rate > 1) throw new InputError(`${what} cannot be over 100%`);
  return rate;
}

export function readPositive(written: Amount, unit: Unit, what: string): number {
  const value = readAmount(written, unit, what);
  if (value > 0) return value;
  throw new InputError(`${what} must be more than 0, as no number of games measures a figure exactly`);
}
