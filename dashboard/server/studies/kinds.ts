import * as z from 'zod';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { MIXES } from '../../../sim/studies/robust/wording.js';
import type { StudyKind, StudyResult } from '../../../sim/studies/study.js';
import type { Registered } from '../registered.js';
import { checkPrecision, precision, text, whole } from '../requests.js';

const MOST_LINES = 200;
const lines = z.array(text).max(MOST_LINES).default([]);

const SEARCH_KINDS: Readonly<Record<string, ServedKind>> = {
  tune: served({
    load: async () => (await import('../../../sim/studies/tune/tune.js')).TUNE,
    options: z.strictObject({ vary: lines, targets: lines }),
  }),
  best: served({
    load: async () => (await import('../../../sim/studies/best/best.js')).BEST,
    options: z.strictObject({
      only: lines,
      teamSize: whole('teamSize', 1).optional(),
      top: whole('top', 1).optional(),
    }),
  }),
};

/** By the name of its command. */
export const STUDY_KINDS: Readonly<Record<string, ServedKind>> = {
  compare: served({
    load: async () => (await import('../../../sim/studies/compare/compare.js')).COMPARE,
    options: z.strictObject({ toRules: z.array(text), toSet: z.array(text), precision }).partial(),
    check(options, request, registered) {
      checkPrecision(options, request);
      registered.checkRequest({ game: request.game, rules: options.toRules });
    },
  }),
  sweep: served({
    load: async () => (await import('../../../sim/studies/sweep/sweep.js')).SWEEP,
    options: z.strictObject({
      vary: z.array(text),
      pay: z.array(text).optional(),
      show: text.optional(),
      precision: precision.optional(),
    }),
    check: checkPrecision,
  }),
  robust: served({
    load: async () => (await import('../../../sim/studies/robust/robust.js')).ROBUST,
    options: z.strictObject({ mixes: whole('mixes', 0, MIXES.most).optional() }),
  }),
  ...SEARCH_KINDS,
};

/** A kind of study that pages may start. */
interface ServedKind<Options = unknown> {
  /** Only task processes import it. */
  load(): Promise<StudyKind<Options, StudyResult>>;
  /** A strict object, with nothing in it that is a file to read or write. */
  readonly options: z.ZodType<Options>;
  /** Refuses any rules, entrants or strategies among the options that are not registered, and so may be paths. */
  check?(options: Options, request: PlayRequest, registered: Registered): void;
}

/** Checks that a kind and its schema agree, then hides the options' type. */
function served<Options>(kind: ServedKind<Options>): ServedKind {
  return kind as ServedKind;
}
