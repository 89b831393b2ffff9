// What the pool shares with whoever plays its batches: its own threads, or other machines.
import { setMaxListeners } from 'node:events';
import { InputError, RunError } from '../sim/base/errors.js';
import type { Plan } from '../sim/plan/plan.js';
import type { Bundle } from '../sim/plugins/plugin.js';
import type { Batch } from '../sim/results/columns.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import type { Guarding } from './plan-player.js';
import { GameFailure } from './play-batch.js';

export interface ThreadData {
  /** Whether its threads only play games again, for an `Audit`. */
  readonly audits: boolean;
}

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
  readonly guarding: Guarding;
  readonly policies?: Policies | undefined;
  readonly supervision?: Supervision;
}

/** What a worker sends as it starts a supervised task, so that it can be watched. */
export interface TaskStarted {
  readonly task: number;
  readonly heartbeat: Float64Array;
}

/** A failure travels as data: an error thrown across threads loses its fields. Setting up has no game number. */
interface Failure {
  readonly game?: number | undefined;
  readonly reason: string;
  readonly badInput?: boolean | undefined;
}

export type TaskReply = Played | { readonly failure: Failure };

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
  readonly maxInFlight: number;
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
  submit(plan: Plan, strict: boolean, signal: AbortSignal | undefined): Promise<PlanSubmission | undefined>;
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

/** Rows times columns in one batch, which bounds its memory. */
export const MOST_CELLS = 2 ** 21;

/** How many threads share the work, how long a batch should take, and the most games that it may have. */
export type BatchLimits = Readonly<Record<'threads' | 'milliseconds' | 'games', number>>;

/** Sizes batches by the speed seen so far, as a game may take a microsecond or a second. Sizes never affect results. */
export class BatchSizer {
  private gamesPerMillisecond = Infinity;

  /** `trusted` is the size of the first batch. No later one is more than `growth` times the largest played. */
  constructor(
    private trusted: number,
    private readonly growth: number,
  ) {}

  observe(games: number, milliseconds: number): void {
    this.gamesPerMillisecond = games / milliseconds;
    this.trusted = Math.max(this.trusted, games * this.growth);
  }

  /** The last batches taper, so that the threads finish together. */
  next(remaining: number, { threads, milliseconds, games }: BatchLimits): number {
    const size = Math.ceil(Math.min(this.trusted, milliseconds * this.gamesPerMillisecond, Math.floor(games)));
    const share = Math.ceil(Math.max(remaining / (2 * Math.max(1, threads)), size / 8));
    return Math.max(1, Math.min(remaining, size, share));
  }
}

/** Gives nothing if the signal comes first. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T | undefined> {
  // One signal may stop hundreds of batches, which Node would take for a leak.
  if (signal !== undefined) setMaxListeners(0, signal);
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(undefined);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
