// Trains a network over a pool's threads.
import { randomUUID } from 'node:crypto';
import { range } from '../sim/api/dice.js';
import { InputError, messageOf, RunError } from '../sim/base/errors.js';
import type { Course } from '../sim/learner/course.js';
import { openKernel } from '../sim/learner/kernel.js';
import type { Network } from '../sim/learner/network.js';
import { Rounds } from '../sim/learner/rounds.js';
import type { Brief } from '../sim/learner/scouting.js';
import { Workshop } from '../sim/learner/workshop.js';
import type { Plan } from '../sim/plan/plan.js';
import type { Job, LearningReply, ResultOf, TaskOf } from './learning-task.js';

/** All that learning needs of a `Pool`. */
export interface LearningPool {
  readonly ownThreads: number;
  call<Result>(name: string, task: { readonly plan: string }): Promise<Result | undefined>;
}

export interface LearningOptions {
  /** Ends the training early, with the best network so far. */
  readonly signal?: AbortSignal | undefined;
  /** `score` is against the default strategy, on a few games. */
  onLearning?(share: number, score: number | undefined): void;
}

export interface Learned {
  readonly network: Network;
  readonly course: Course;
  /** The decisions that it has practised: fewer than the course's, if it was stopped. */
  readonly decisions: number;
}

export async function inWorker<Name extends Job>(pool: LearningPool, job: Name, task: TaskOf<Name>): Promise<ResultOf<Name>> {
  const reply = await pool.call<LearningReply<ResultOf<Name>>>('learningTask', { ...task, job } as TaskOf<Name>).catch((error: unknown) => {
    throw new RunError(`learning failed: ${messageOf(error)}`);
  });
  if (reply !== undefined && 'result' in reply) return reply.result;
  throw reply?.refused ? new InputError(`cannot learn this game: ${reply.failure}`) : new RunError(`learning failed: ${reply?.failure}`);
}

const STAGES = 12;
/** Each stage ends with a tryout, of so many decisions for each one practised. */
const TRYOUT_SHARE = 0.05;
/** Past this, more threads would only wait for the updates. */
const MOST_THREADS = 32;

/** `plan` has the field with its usual strategies, and `sparring` names the game's own, the default first. */
export async function learn(
  plan: Plan,
  sparring: readonly string[],
  brief: Brief,
  pool: LearningPool,
  { signal, onLearning }: LearningOptions = {},
): Promise<Learned> {
  const field = { plan: JSON.stringify(plan), sparring };
  onLearning?.(0, undefined);
  const { course, parameters } = await inWorker(pool, 'scout', { ...field, brief });
  const threads = pool.ownThreads;
  const workshop = new Workshop(course, threads);
  const { shape } = course;
  const memory = workshop.open(parameters, (opened) => openKernel(opened, shape, workshop.layout, 0));
  const rounds = new Rounds(course, threads);
  const shared = { id: randomUUID(), course, memory, rounds: rounds.shared, threads };
  const onEachThread = <Result>(work: (thread: number, of: number) => Promise<Result>): Promise<Result[]> => {
    const count = Math.min(threads, MOST_THREADS);
    return Promise.all(range(count).map((thread) => work(thread, count))).finally(() => rounds.halt());
  };
  const games = Math.ceil((TRYOUT_SHARE * course.decisions) / STAGES / course.decisionsInAGame);
  const halt = (): void => rounds.halt();
  signal?.addEventListener('abort', halt);

  let [best, latest]: (Learned & { score: number })[] = [];
  try {
    for (let stage = 1; stage <= STAGES && !(signal?.aborted && best !== undefined); stage++) {
      rounds.begin((course.decisions * stage) / STAGES);
      if (!signal?.aborted) await onEachThread(() => inWorker(pool, 'practise', { ...field, shared }));
      const totals = await onEachThread((thread, of) => {
        const [from, to] = [thread, thread + 1].map((each) => Math.floor((games * each) / of));
        return inWorker(pool, 'tryOut', { ...field, shared, from, to });
      });
      const weights = new Float32Array(memory.buffer).slice(workshop.kept, workshop.kept + workshop.layout.size);
      const score = totals.reduce((sum, total) => sum + total, 0) / games;
      latest = { network: { ...shape, weights }, course, decisions: rounds.spent, score };
      if (best === undefined || score >= best.score) best = latest;
      onLearning?.(Math.min(1, rounds.spent / course.decisions), score);
    }
  } finally {
    signal?.removeEventListener('abort', halt);
  }
  if (process.env.TUNE) {
    const n = Number(process.env.EVAL ?? 40000); const t = performance.now();
    const totals = await onEachThread((thread, of) => inWorker(pool, 'tryOut', { ...field, shared, from: 1e6 + (n * thread) / of, to: 1e6 + (n * (thread + 1)) / of }));
    Object.assign(latest, { final: totals.reduce((a, b) => a + b) / n, evalTime: performance.now() - t });
  }
  // A tryout is too short to choose by, so a whole training keeps its last network.
  return latest.decisions >= course.decisions ? latest : best;
}
