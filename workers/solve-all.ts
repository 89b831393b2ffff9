import { range } from '../sim/engine/draw.js';
import { InputError, messageOf, RunError } from '../sim/engine/errors.js';
import type { Questions } from '../sim/engine/solver/answers.js';
import type { Seating } from '../sim/engine/solver/solvable.js';
import type { Entrant, Plan } from '../sim/plan/plan.js';
import { warnOnce } from './dice-warning.js';
import type { Pool } from './pool.js';
import { SolutionCache } from './solution-cache.js';
import type { Solved, SolveReply, SolveTask } from './solve-task.js';

export interface SolveOptions {
  /** The folder that holds runs, and the cache beside them. With none, nothing is read or written. */
  readonly data?: string | undefined;
  /** Stops the work early, keeping in the cache what is already solved. */
  readonly signal?: AbortSignal | undefined;
  onProgress?(solved: number, total: number): void;
}

export interface Job<Result> {
  readonly seating: Seating<Entrant>;
  /** With none, the result is the policy. */
  readonly questions?: Questions;
  take(result: Result, cached: boolean): void;
}

/** Solves matchups over a pool, each in one worker, unless the cache has them. */
export async function solveAll<Result>(
  plan: Plan,
  jobs: readonly Job<Result>[],
  pool: Pool,
  options: SolveOptions,
): Promise<void> {
  const { data, signal, onProgress } = options;
  const cache = data === undefined ? undefined : new SolutionCache(data, plan);
  const json = JSON.stringify(plan);
  let [next, done] = [0, 0];

  const solveOne = async ({ seating, questions, take }: Job<Result>): Promise<void> => {
    const asked = [seating.id, questions, questions && plan.versions.strategies];
    const cached = cache?.read(asked) as Solved | undefined;
    const lineup = seating.sides.map((side) => plan.entrants.indexOf(side));
    const solved = cached ?? (await inWorker(pool, { plan: json, lineup, questions }, signal));
    if (solved === undefined) return;
    if (cached === undefined) cache?.write(asked, solved);
    warnOnce(pool, solved.warning);
    take(solved.result as Result, cached !== undefined);
    onProgress?.(++done, jobs.length);
  };
  const lane = async (): Promise<void> => {
    while (next < jobs.length && !signal?.aborted) await solveOne(jobs[next++]);
  };
  try {
    await Promise.all(range(pool.workers).map(lane));
  } finally {
    // After a failure, the other lanes take no more.
    next = jobs.length;
  }
}

async function inWorker(pool: Pool, task: SolveTask, signal: AbortSignal | undefined): Promise<Solved | undefined> {
  const reply = await pool.call<SolveReply>('solveTask', task, signal).catch((error: unknown) => {
    throw new RunError(`a worker failed while solving: ${messageOf(error)}`);
  });
  if (reply === undefined || 'result' in reply) return reply;
  throw reply.refused ? new InputError(reply.failure) : new RunError(`solving failed: ${reply.failure}`);
}
