import { InputError, RunError } from '../sim/base/errors.js';
import type { Plan } from '../sim/plan/plan.js';
import type { Bundle } from '../sim/plugins/plugin.js';
import type { Batch } from '../sim/results/columns.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import { GameFailure } from './play-batch.js';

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
interface Failure {
  readonly game?: number | undefined;
  readonly reason: string;
  readonly badInput?: boolean | undefined;
}

export type TaskReply = Played | { readonly failure: Failure };

export interface ThreadData {
  /** Whether its threads only play games again, for an `Audit`. */
  readonly audits: boolean;
}

export interface Played {
  readonly batch: Batch;
  /** How long its thread took over it. */
  readonly milliseconds: number;
  /** Of something doubtful in the plan's games, though maybe not in these. */
  readonly warning?: string | undefined;
}

/** A plan that is ready to be played somewhere, in batches that may finish in any order. */
export interface PlanSubmission {
  /** How many batches to keep in flight, which may change as it goes. */
  readonly room: number;
  nextCount(remaining: number): number;
  play(first: number, count: number): Promise<Played>;
  /** No more is wanted, even of the batches in flight. */
  end(): void;
}

/** Other machines, which play in place of a pool's own threads. */
export interface Remote {
  /** How many there were when last counted. */
  readonly threads: number;
  /** Waits until some machine can play the plan. It gives nothing if the signal comes first. */
  engage(plan: Plan, signal: AbortSignal | undefined): Promise<PlanSubmission | undefined>;
  close(): Promise<void>;
}

/** A thread died or never started. Unlike other failures, it may not happen a second time. */
export class ThreadFailure extends RunError {}

/** Gives nothing for an error that is not the plan's own. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof GameFailure) return { game: error.game, reason: error.reason };
  if (error instanceof ThreadFailure || !(error instanceof InputError || error instanceof RunError)) return undefined;
  return { reason: error.message, badInput: error instanceof InputError };
}

export function errorOf({ game, reason, badInput }: Failure): Error {
  return game === undefined ? new (badInput ? InputError : RunError)(reason) : new GameFailure(game, reason);
}
