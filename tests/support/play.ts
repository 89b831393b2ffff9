import { gameLoop } from '../../sim/engine/play.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { figuresOf } from '../../sim/reports/figures.js';
import { Tally } from '../../sim/reports/tally.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';
import { Pool } from '../../workers/pool.js';
import { poolPerFile } from './per-file.js';

const pool = poolPerFile(() => new Pool());

/** Plays a request in the built workers, storing nothing, and gives its figures. The seed defaults to 1. */
export async function simulate(request) {
  const plan = await makePlan({ seed: 1, ...request });
  const tally = new Tally(plan);
  for await (const batch of pool().play(plan)) tally.add(batch);
  return figuresOf(tally);
}

/** The plan of a request with its code loaded, in this thread. */
export async function compiled(request) {
  return compilePlan(await makePlan({ seed: 1, ...request }));
}

/** Plays one of a compiled plan's games to its end, with other strategies than the plan's. */
export function playWith({ plan, game }, number, state, strategies) {
  const table = new SeededTable(plan.seed, plan.seats, plan.stepLimit);
  table.begin(number, state, strategies);
  return gameLoop(game, table, plan.stepLimit)(state);
}

/** Plays a request in this thread, and gives its columns. */
export async function columnsOf(request) {
  const ready = await compiled(request);
  return playBatch(ready, 0, ready.plan.games).columns;
}

/** The game of a request and its opening state, with the entrants seated in the order given: for `continueScript`. */
export async function opening(request) {
  const { game, plan } = await compiled(request);
  return { game, state: game.start(plan.entrants.slice(0, plan.seats)) };
}
