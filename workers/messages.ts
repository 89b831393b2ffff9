import type { Policies } from '../sim/engine/solver/perfect-play.js';
import type { Batch } from '../sim/plan/columns.js';

export interface Task {
  /** The plan as JSON, which is cheaper to send than its objects and serves as the key of the worker's cache. */
  readonly plan: string;
  readonly first: number;
  readonly count: number;
  readonly policies?: Policies | undefined;
}

/** A failure travels as data: an error thrown across threads loses its fields. */
export type Reply =
  | { readonly batch: Batch; readonly milliseconds: number }
  | { readonly failure: { readonly game: number; readonly reason: string } };
