import { figuresOf } from '../sim/analysis/figures.js';
import { Tally } from '../sim/analysis/tally.js';
import { warningsOf } from '../sim/analysis/verdict.js';
import { compilePlan } from '../sim/plan/compile.js';
import { makePlan } from '../sim/plan/make-plan.js';
import { Audit } from '../workers/audit.js';
import { playBatch } from '../workers/play-batch.js';
import { withPool } from '../workers/pool.js';
import type { SimulateOptions, Simulation } from './options.js';
import { requestFrom } from './request.js';

const GAMES_IN_A_BATCH = 10_000;

export async function simulate(options: SimulateOptions): Promise<Simulation> {
  const plan = await makePlan(requestFrom('simulate', options));
  const tally = new Tally(plan);
  if (typeof options.game === 'object') await playHere(tally);
  else {
    await withPool(options.workers, async (pool) => {
      for await (const batch of pool.play(plan)) tally.add(batch);
    });
  }
  return { game: plan.game, mode: plan.mode, seed: plan.seed, warnings: warningsOf(tally), ...figuresOf(tally) };
}

/** Functions cannot be sent to another thread. */
async function playHere(tally: Tally): Promise<void> {
  const { plan } = tally;
  const compiled = await compilePlan(plan);
  const audit = new Audit(plan.versions.plugins ?? []);
  while (tally.games < plan.games) {
    const batch = playBatch(compiled, tally.games, Math.min(GAMES_IN_A_BATCH, plan.games - tally.games));
    tally.add(batch);
    const count = audit.take(batch.count);
    if (count > 0)
      await audit.compare(
        batch,
        Promise.resolve().then(() => playBatch(compiled, tally.games - count, count)),
      );
  }
}
