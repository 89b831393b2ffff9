// The package's entry. Plugins import it in every worker, so whatever is heavy is imported only when it is called.
import type { ExactOdds } from '../sim/runs/exact-odds.js';
import type { Training } from '../sim/training/result.js';
import type { SimulateOptions, Simulation, SolveOptions, TrainOptions } from './options.js';

export * from '../sim/api/index.js';
export type { Attention, Concern } from '../sim/reports/attention/concern.js';
export type { Figures } from '../sim/reports/figures.js';
export type { ExactOdds } from '../sim/runs/exact-odds.js';
export type { Training } from '../sim/training/result.js';
export type { SimulateOptions, Simulation, SolveOptions, TrainOptions } from './options.js';

/** Plays games and gives their figures and findings, as `sim run --json` does, but stores nothing. */
export async function simulate(options: SimulateOptions = {}): Promise<Simulation> {
  return (await import('./simulate.js')).simulate(options);
}

/** Works out exact odds, as `sim solve --json` does, but caches nothing. Sides with no strategy play perfectly. */
export async function solve(options: SolveOptions = {}): Promise<ExactOdds> {
  return (await import('./solve.js')).solve(options);
}

/** Learns to play and says what it found, as `sim train --json` does, but caches nothing. */
export async function train(options: TrainOptions = {}): Promise<Training> {
  return (await import('./train.js')).train(options);
}
