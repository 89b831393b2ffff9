import { move, transferableSymbol, valueSymbol } from 'piscina';
import { type CompiledPlan, compilePlan } from '../sim/plan/compile.js';
import type { Reply, Task } from './messages.js';
import { GameFailure, playBatch } from './play-batch.js';

export { solveTask } from './solve-task.js';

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

/** What a worker thread runs: a range of games in, columns out, moved rather than copied. */
export default async function task({ plan, first, count, policies }: Task): Promise<unknown> {
  const compiled = await compileOnce(plan, policies);
  try {
    const start = performance.now();
    const batch = playBatch(compiled, first, count);
    const reply: Reply = { batch, milliseconds: performance.now() - start };
    const buffers = Object.values(batch.columns).map(({ buffer }) => buffer);
    return move({ [transferableSymbol]: buffers, [valueSymbol]: reply } as never);
  } catch (error) {
    if (!(error instanceof GameFailure)) throw error;
    return { failure: { game: error.game, reason: error.reason } } satisfies Reply;
  }
}
