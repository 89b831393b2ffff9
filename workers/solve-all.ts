// Solves matchups over a pool's threads, with a cache on disk.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import { range } from '../sim/api/dice.js';
import { InputError, messageOf, RunError } from '../sim/base/errors.js';
import type { Entrant, Plan } from '../sim/plan/plan.js';
import { gameOf, OPTIMAL, playsPerfectly } from '../sim/plan/registry.js';
import { scheduleOf } from '../sim/plan/schedule.js';
import type { Questions } from '../sim/solver/answers.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import type { Policy } from '../sim/solver/policy.js';
import { checkSeats, type Seating, seatingOf } from '../sim/solver/solvable.js';
import { builtCode } from './built-code.js';
import { warnOnce } from './dice-warning.js';
import type { Solved, SolveReply, SolveTask } from './solve-task.js';

const CACHE_FOLDER = 'solver-cache';

const hashOf = (parts: readonly unknown[]): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** Solutions on disk, under a hash of all that they depend on. It is only a cache: whatever goes wrong is a miss. */
class SolutionCache {
  private readonly folder: string;
  private readonly basis: string;

  constructor(data: string, { game, mode, seats, rules, extras, versions }: Plan) {
    this.folder = join(data, CACHE_FOLDER);
    // Which strategies play is part of what is asked, so that a policy serves against any opponent.
    const { strategies, ...ofTheGame } = versions;
    this.basis = hashOf([builtCode(), ofTheGame, game, mode, seats, rules, extras]);
  }

  read(asked: unknown): unknown {
    const name = hashOf([this.basis, asked]);
    try {
      // Unzipping checks a CRC, which catches damage.
      const entry = deserialize(gunzipSync(readFileSync(join(this.folder, name))));
      return entry.name === name ? entry.result : undefined;
    } catch {
      return undefined;
    }
  }

  write(asked: unknown, result: unknown): void {
    const name = hashOf([this.basis, asked]);
    try {
      mkdirSync(this.folder, { recursive: true });
      // Half a file fails its CRC, so a reader that comes too early just misses.
      writeFileSync(join(this.folder, name), gzipSync(serialize({ name, result }), { level: 1 }));
    } catch {
      // It will be solved again next time.
    }
  }
}

/** All that solving needs of a `Pool`. */
export interface SolvingPool {
  readonly workers: number;
  readonly remote?: unknown;
  call<Result>(name: string, task: SolveTask, signal?: AbortSignal): Promise<Result | undefined>;
}

export interface SolveAllOptions {
  /** The folder that holds runs, and the cache beside them. With none, nothing is read or written. */
  readonly data?: string | undefined;
  /** Stops the work early, keeping in the cache what is already solved. */
  readonly signal?: AbortSignal | undefined;
  /** Refuses a matchup with more positions, unless the cache has it. */
  readonly mostPositions?: number;
  onProgress?(solved: number, total: number): void;
}

export interface SolveJob<Result> {
  readonly seating: Seating<Entrant>;
  /** With none, the result is the policy. */
  readonly questions?: Questions;
  take(result: Result, cached: boolean): void;
}

/** What a job's solution is kept under. */
function askedBy({ seating, questions }: SolveJob<never>, { versions, learned = {} }: Plan): unknown {
  const networks = Object.entries(learned).map(([name, files]) => [name, files.map(({ digest }) => digest)]);
  return [seating.id, questions, questions && [versions.strategies, networks]];
}

/** Gives jobs their solutions from the cache, and says whether it had them all. It stops at the first that it lacks. */
export function takeCached<Result>(plan: Plan, jobs: readonly SolveJob<Result>[], data: string): boolean {
  const cache = new SolutionCache(data, plan);
  return jobs.every((job) => {
    const cached = cache.read(askedBy(job, plan)) as Solved | undefined;
    if (cached !== undefined) job.take(cached.result as Result, true);
    return cached !== undefined;
  });
}

/** Solves matchups over a pool, each in one worker, unless the cache has them. */
export async function solveAll<Result>(
  plan: Plan,
  jobs: readonly SolveJob<Result>[],
  pool: SolvingPool,
  options: SolveAllOptions,
): Promise<void> {
  const { data, signal, mostPositions, onProgress } = options;
  const cache = data === undefined ? undefined : new SolutionCache(data, plan);
  const json = JSON.stringify(plan);
  let [next, done] = [0, 0];

  const solveOne = async (job: SolveJob<Result>): Promise<void> => {
    const { seating, questions, take } = job;
    const asked = askedBy(job, plan);
    const cached = cache?.read(asked) as Solved | undefined;
    const lineup = seating.sides.map((side) => plan.entrants.indexOf(side));
    const solved = cached ?? (await inWorker(pool, { plan: json, lineup, questions, mostPositions }, signal));
    if (solved === undefined) return;
    if (cached === undefined) cache?.write(asked, solved);
    warnOnce(pool, solved.warning);
    take(solved.result as Result, cached !== undefined);
    onProgress?.(++done, jobs.length);
  };
  const solveInTurn = async (): Promise<void> => {
    while (next < jobs.length && !signal?.aborted) await solveOne(jobs[next++]);
  };
  try {
    await Promise.all(range(pool.workers).map(solveInTurn));
  } finally {
    // After a failure, the other loops take no more.
    next = jobs.length;
  }
}

async function inWorker(
  pool: SolvingPool,
  task: SolveTask,
  signal: AbortSignal | undefined,
): Promise<Solved | undefined> {
  const reply = await pool.call<SolveReply>('solveTask', task, signal).catch((error: unknown) => {
    throw new RunError(`a worker failed while solving: ${messageOf(error)}`);
  });
  if (reply === undefined || 'result' in reply) return reply;
  throw reply.refused ? new InputError(reply.failure) : new RunError(`solving failed: ${reply.failure}`);
}

const MOST_BYTES = 1.5e9;

/** A plan may be played in several stretches. */
const solved = new WeakMap<Plan, Policies>();

/** Solves, once each, the matchups in which `optimal` will play. The policies are in memory that all workers share. */
export async function solveAhead(
  plan: Plan,
  pool: SolvingPool,
  options: SolveAllOptions,
): Promise<Policies | undefined> {
  if (solved.has(plan) || !plan.entrants.some(({ strategy }) => strategy === OPTIMAL)) return solved.get(plan);
  const seatings = await seatingsToSolve(plan);
  // Other machines solve for themselves, since policies are far too big to send.
  if (pool.remote !== undefined) return undefined;
  const policies = new Map<string, Policy>();
  let bytes = 0;
  const jobs = seatings.map((seating) => ({
    seating,
    take({ keys, values, decisions }: Policy): void {
      bytes += keys.byteLength + values.byteLength + decisions.byteLength;
      if (bytes > MOST_BYTES) {
        throw new InputError(
          `perfect play for ${seatings.length} matchups takes too much memory; choose fewer entrants`,
        );
      }
      policies.set(seating.id, { keys: shared(keys), values: shared(values), decisions: shared(decisions) });
    },
  }));
  await solveAll(plan, jobs, pool, options);
  if (policies.size === seatings.length) solved.set(plan, policies);
  return policies;
}

async function seatingsToSolve(plan: Plan): Promise<Seating<Entrant>[]> {
  const { mode, game } = await gameOf(plan);
  const perfect = plan.entrants.filter((entrant) => playsPerfectly(mode, entrant));
  if (perfect.length > 0) checkSeats(plan.seats);
  const schedule = scheduleOf(plan);
  const seatings = range(Math.min(plan.games, schedule.cycle))
    .map((number) => schedule.lineup(number).map((place) => plan.entrants[place]))
    .filter((lineup) => lineup.some((entrant) => perfect.includes(entrant)))
    .map((lineup) => seatingOf(game, lineup));
  return [...new Map(seatings.map((seating) => [seating.id, seating])).values()];
}

function shared<Numbers extends Int32Array | Float64Array>(array: Numbers): Numbers {
  const copy = new (array.constructor as new (buffer: SharedArrayBuffer) => Numbers)(
    new SharedArrayBuffer(array.byteLength),
  );
  copy.set(array);
  return copy;
}
