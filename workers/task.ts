import { workerData } from 'node:worker_threads';
import { type CompiledPlan, compilePlan } from '../sim/plan/compile.js';
import { becomeAuditor } from './auditor.js';
import { withDiceWarning } from './dice-warning.js';
import { failureOf } from './failures.js';
import type { CrewData, Reply, Task } from './messages.js';
import { playBatch } from './play-batch.js';
import type { SolveReply, SolveTask } from './solve-task.js';
import { submitTo } from './supervised.js';

if ((workerData as CrewData).audits) becomeAuditor();

const PLANS_KEPT = 8;
const compiledPlans = new Map<string, CompiledPlan>();

async function compileOnce(json: string, policies: Task['policies']): Promise<CompiledPlan> {
  const compiled = compiledPlans.get(json) ?? (await compilePlan(JSON.parse(json), policies));
  compiledPlans.delete(json);
  compiledPlans.set(json, compiled);
  const [oldest] = compiledPlans.keys();
  if (compiledPlans.size > PLANS_KEPT) compiledPlans.delete(oldest);
  return compiled;
}

/**
 * What a worker thread runs: a range of games in, columns out. They are copied rather than moved: once a thread has
 * given one buffer away, V8 checks every later use of any typed array for it.
 */
export default async function task({ plan, first, count, policies, supervision }: Task): Promise<Reply> {
  try {
    submitTo(supervision);
    const compiled = await compileOnce(plan, policies);
    const start = performance.now();
    return withDiceWarning(compiled, supervision, () => {
      const batch = playBatch(compiled, first, count);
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
  submitTo(work.supervision);
  return solver.solveTask(work);
}
