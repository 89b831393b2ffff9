import type * as z from 'zod';
import type { Finding, StudyKind } from '../../../sim/analysis/studies/study.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import type { Registered } from '../registered.js';

/** A kind of study that pages may start. */
export interface ServedKind<Options = unknown> {
  /** Only task processes import it. */
  load(): Promise<StudyKind<Options, Finding>>;
  /** A strict object, with nothing in it that is a file to read or write. */
  readonly options: z.ZodType<Options>;
  /** Refuses any rules, entrants or strategies among the options that are not registered, and so may be paths. */
  check?(options: Options, request: PlayRequest, registered: Registered): void;
}

/** Checks that a kind and its schema agree, then hides the options' type. */
export function served<Options>(kind: ServedKind<Options>): ServedKind {
  return kind as ServedKind;
}
