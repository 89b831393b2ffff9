import type { Policies } from '../sim/engine/solver/perfect-play.js';
import type { Bundle } from '../sim/plan/plugins/plugin.js';
import type { Played } from './backend.js';

/** Goes with any task whose plan has plugins. */
export interface Supervision {
  /** The task's number in its pool. */
  readonly task: number;
  readonly bundles: readonly Bundle[];
}

export interface Task {
  /** The plan as JSON, which is cheaper to send than its objects and serves as the key of the worker's cache. */
  readonly plan: string;
  readonly first: number;
  readonly count: number;
  readonly policies?: Policies | undefined;
  readonly supervision?: Supervision;
}

/** What a worker sends as it starts a supervised task, so that it can be watched. */
export interface Announcement {
  readonly task: number;
  readonly pulse: Float64Array;
}

/** A failure travels as data: an error thrown across threads loses its fields. Setting up has no game number. */
export interface Failure {
  readonly game?: number | undefined;
  readonly reason: string;
  readonly badInput?: boolean | undefined;
}

export type Reply = Played | { readonly failure: Failure };

export interface CrewData {
  /** Whether its threads only play games again, for an `Audit`. */
  readonly audits: boolean;
}
