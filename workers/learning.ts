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
import { scoreInterval } from '../sim/stats/intervals.js';
import type { Job, LearningReply, ResultOf, TaskOf } from './learning-task.js';

/** All that learning needs of a `Pool`. */
export interface LearningPool {
  readonly ownThreads: number;
  call<Result>(name: string, task: { readonly plan: string }): Promise<Result | undefined>;
}

/** A score among default strategies, on a few games, with the half-width of its 95% interval. */
export interface Tryout {
  readonly score: number;
  readonly margin: number;
}

export interface LearningOptions {
  /** Ends the training early, with the best network so far. */
  readonly signal?: AbortSignal | undefined;
  onLearning?(share: number, tryout: Tryout | undefined): void;
  /** Told the share that is done every so often, between the stages too. */
  onPractice?(share: number): void;
}

export interface Learned {
  readonly network: Network;
  readonly course: Course;
  /** The decisions that it has practised: fewer than the course's, if it was stopped. */
  readonly decisions: number;
  /** If it turned from beating the game's strategies to playing itself: its tryout just before. */
  readonly exploit?: Tryout | undefined;
}

export async function inWorker<Name extends Job>(
  pool: LearningPool,
  job: Name,
  task: TaskOf<Name>,
): Promise<ResultOf<Name>> {
  const reply = await pool
    .call<LearningReply<ResultOf<Name>>>('learningTask', { ...task, job } as TaskOf<Name>)
    .catch((error: unknown) => {
      throw new RunError(`learning failed: ${messageOf(error)}`);
    });
  if (reply !== undefined && 'result' in reply) return reply.result;
  throw reply?.refused
    ? new InputError(`cannot learn this game: ${reply.failure}`)
    : new RunError(`learning failed: ${reply?.failure}`);
}

/** The shares of the practice after which it is tried out. Most is learned early. */
const STAGES = [0.003, 0.02, 0.1, 0.25, 0.5, 0.75, 1];
/** A tryout's games hold about this share of the course's decisions, within these bounds. */
const TRYOUT = { share: 0.02, fewest: 20, most: 10_000 };
/**
 * From this share of the practice on, a tryout clearly over this score shows that the default has little left to
 * teach.
 */
const OUTGROWN = { from: 0.25, score: 0.55 };
/** Past this, more threads would only wait for the updates. */
const MOST_THREADS = 32;
const PROGRESS_MILLISECONDS = 250;

/** `plan` has the field with its usual strategies, and `sparring` names the game's own, the default first. */
export async function learn(
  plan: Plan,
  sparring: readonly string[],
  brief: Brief,
  pool: LearningPool,
  { signal, onLearning, onPractice }: LearningOptions = {},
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
  const games = Math.max(
    TRYOUT.fewest,
    Math.min(TRYOUT.most, Math.ceil((TRYOUT.share * course.decisions) / course.decisionsInAGame)),
  );
  const halt = (): void => rounds.halt();
  signal?.addEventListener('abort', halt);
  const ticker =
    onPractice && setInterval(() => onPractice(Math.min(1, rounds.spent / course.decisions)), PROGRESS_MILLISECONDS);

  let [best, latest]: (Learned & { score: number })[] = [];
  // Opponents that were given are the ones to beat, by any means.
  const mayOutgrow = course.isExploitable && !plan.entrants.some(({ against }) => against);
  let exploit: Tryout | undefined;
  try {
    for (const stage of STAGES) {
      if (signal?.aborted && best !== undefined) break;
      if (!signal?.aborted && rounds.spent < stage * course.decisions) {
        rounds.begin(stage * course.decisions);
        await onEachThread(() => inWorker(pool, 'practise', { ...field, shared, isAhead: exploit !== undefined }));
      }
      const totals = await onEachThread((thread, of) => {
        const [from, to] = [thread, thread + 1].map((each) => Math.floor((games * each) / of));
        return inWorker(pool, 'tryOut', { ...field, shared, from, to });
      });
      const weights = new Float32Array(memory.buffer).slice(workshop.kept, workshop.kept + workshop.layout.size);
      const score = totals.reduce((sum, total) => sum + total, 0) / games;
      latest = { network: { ...shape, weights }, course, decisions: rounds.spent, score };
      const { low, high } = scoreInterval({ count: games, sum: score * games, squares: score * games });
      if (mayOutgrow && sparring.length > 0 && stage >= OUTGROWN.from && low > OUTGROWN.score)
        exploit ??= { score, margin: (high - low) / 2 };
      // More practice is better, unless the tryouts clearly say otherwise.
      if (best === undefined || high >= best.score) best = latest;
      onLearning?.(Math.min(1, rounds.spent / course.decisions), { score, margin: (high - low) / 2 });
    }
  } finally {
    clearInterval(ticker);
    signal?.removeEventListener('abort', halt);
  }
  // A tryout is too short to choose by, so a whole training keeps its last network.
  return latest.decisions >= course.decisions ? { ...latest, exploit } : best;
}
