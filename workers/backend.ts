import type { Batch } from '../sim/plan/columns.js';
import type { Plan } from '../sim/plan/plan.js';

export interface Played {
  readonly batch: Batch;
  /** How long its thread took over it. */
  readonly milliseconds: number;
  /** Of something doubtful in the plan's games, though maybe not in these. */
  readonly warning?: string | undefined;
}

/** A plan that is ready to be played somewhere, in batches that may finish in any order. */
export interface Engagement {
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
  engage(plan: Plan, signal: AbortSignal | undefined): Promise<Engagement | undefined>;
  close(): Promise<void>;
}
