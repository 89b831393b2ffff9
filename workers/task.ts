// The entry of every worker thread. Each exported function is a task that the pool can call by name.
import { parentPort, workerData } from 'node:worker_threads';
import { admit } from '../sim/plugins/bundles.js';
import { GAME, heartbeat, NO_GAME } from '../sim/plugins/heartbeat.js';
import type { Supervision, Task, TaskReply, TaskStarted, ThreadData } from './backend.js';
import { failureOf } from './backend.js';
import { withDiceWarning } from './dice-warning.js';
import type { LearningReply, LearningTask } from './learning-task.js';
import { type PlanPlayer, playerOf } from './plan-player.js';
import type { SolveReply, SolveTask } from './solve-task.js';
import type { SurveyReply, SurveyTask } from './survey-task.js';

if ((workerData as ThreadData).audits) becomeAuditor();

const PLANS_KEPT = 8;
const players = new Map<string, PlanPlayer>();

async function playerFor(json: string, policies: Task['policies']): Promise<PlanPlayer> {
  const player = players.get(json) ?? (await playerOf(JSON.parse(json), policies));
  players.delete(json);
  players.set(json, player);
  const [oldest] = players.keys();
  if (players.size > PLANS_KEPT) players.delete(oldest);
  return player;
}

/**
 * What a worker thread runs: a range of games in, columns out. They are copied rather than moved: once a thread has
 * given one buffer away, V8 checks every later use of any typed array for it.
 */
export default async function task({ plan, first, count, guarding, policies, supervision }: Task): Promise<TaskReply> {
  try {
    acceptSupervision(supervision);
    const player = await playerFor(plan, policies);
    const start = performance.now();
    return withDiceWarning(player, supervision, () => {
      const batch = player.play(first, count, guarding);
      return { batch, milliseconds: performance.now() - start };
    });
  } catch (error) {
    const failure = failureOf(error);
    if (failure === undefined) throw error;
    return { failure };
  }
}

/** Answers as soon as a thread has started. */
export const ready = (): boolean => true;

export async function solveTask(work: SolveTask): Promise<SolveReply> {
  const solver = await import('./solve-task.js');
  acceptSupervision(work.supervision);
  return solver.solveTask(work);
}

export async function learningTask(work: LearningTask): Promise<LearningReply<unknown>> {
  const learning = await import('./learning-task.js');
  acceptSupervision(work.supervision);
  return learning.learningTask(work);
}

export async function surveyTask(work: SurveyTask): Promise<SurveyReply> {
  const survey = await import('./survey-task.js');
  acceptSupervision(work.supervision);
  return survey.surveyTask(work);
}

const TEN_YEARS = 10 * 365 * 24 * 3600 * 1000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Readies the thread of an `Audit`. Its clocks are off by another amount in every game, and it prints nothing. */
function becomeAuditor(): void {
  const skew = (): number => Math.floor((((heartbeat[GAME] + 2) * GOLDEN_RATIO) % 1) * TEN_YEARS);
  const [RealDate, sinceStart] = [Date, performance.now.bind(performance)];
  const now = (): number => RealDate.now() + skew();
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, kind) => Reflect.construct(target, args.length === 0 ? [now()] : args, kind),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
  performance.now = () => sinceStart() + skew();
  process.stderr.write = () => true;
}

/** A task calls this first: it takes in the plugins that came with it, and lets the pool watch them. */
function acceptSupervision(supervision: Supervision | undefined): void {
  if (supervision === undefined) return;
  heartbeat[GAME] = NO_GAME;
  parentPort?.postMessage({ task: supervision.task, heartbeat } satisfies TaskStarted);
  admit(supervision.bundles);
}
