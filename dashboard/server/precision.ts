import * as z from 'zod';
import { InputError } from '../../sim/engine/errors.js';
import type { PlayRequest } from '../../sim/plan/plan.js';
import { parsePrecision } from '../../sim/plan/precision-text.js';
import { text } from './requests.js';

/** It bounds the games of a run or a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

export const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

export function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}
