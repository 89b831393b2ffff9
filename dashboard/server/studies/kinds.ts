import * as z from 'zod';
import { MIXES } from '../../../sim/analysis/studies/robust/mixes.js';
import { checkPrecision, precision } from '../precision.js';
import { text, whole } from '../requests.js';
import { SEARCH_KINDS } from './search-kinds.js';
import { type ServedKind, served } from './served-kind.js';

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
