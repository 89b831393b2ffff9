import * as z from 'zod';
import { MIXES } from '../../../sim/analysis/studies/robust/mixes.js';
import { InputError } from '../../../sim/engine/errors.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { parsePrecision } from '../../../sim/plan/precision-text.js';
import { text, whole } from '../requests.js';
import { SEARCH_KINDS } from './search-kinds.js';
import { type ServedKind, served } from './served-kind.js';

/** It bounds the games of a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}

/** By the name of its command. */
export const STUDY_KINDS: Readonly<Record<string, ServedKind>> = {
  compare: served({
    load: async () => (await import('../../../sim/analysis/studies/compare/compare.js')).COMPARE,
    options: z.strictObject({ toRules: z.array(text), toSet: z.array(text), precision }).partial(),
    check(options, request, registered) {
      checkPrecision(options, request);
      registered.checkRequest({ game: request.game, rules: options.toRules });
    },
  }),
  sweep: served({
    load: async () => (await import('../../../sim/analysis/studies/sweep/sweep.js')).SWEEP,
    options: z.strictObject({
      vary: z.array(text),
      pay: z.array(text).optional(),
      show: text.optional(),
      precision: precision.optional(),
    }),
    check: checkPrecision,
  }),
  robust: served({
    load: async () => (await import('../../../sim/analysis/studies/robust/robust.js')).ROBUST,
    options: z.strictObject({ mixes: whole('mixes', 0, MIXES.most).optional() }),
  }),
  ...SEARCH_KINDS,
};
