import * as z from 'zod';
import { text, whole } from '../requests.js';
import { type ServedKind, served } from './served-kind.js';

const MOST_LINES = 200;
const lines = z.array(text).max(MOST_LINES).default([]);

export const SEARCH_KINDS: Readonly<Record<string, ServedKind>> = {
  tune: served({
    load: async () => (await import('../../../sim/analysis/tune/tune.js')).TUNE,
    options: z.strictObject({ vary: lines, targets: lines }),
  }),
  best: served({
    load: async () => (await import('../../../sim/analysis/best/best.js')).BEST,
    options: z.strictObject({
      only: lines,
      teamSize: whole('teamSize', 1).optional(),
      top: whole('top', 1).optional(),
    }),
  }),
};
