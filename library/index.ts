// The package's entry. Plugins import it in every worker, so whatever is heavy is imported only when it is called.
import type { ExactOdds } from '../sim/runs/exact-odds.js';
import type { SimulateOptions, Simulation, SolveOptions } from './options.js';

export type { Dice, Frozen, Game, Member, Mind, Outcome, Seat, Side, Strategy, Table } from '../sim/api/contract.js';
export { deepCopy } from '../sim/api/deep-copy.js';
export { defineMode, type GameDefinition, type StrategyContext } from '../sim/api/definition.js';
export { chanceAtLeast, pickOne, range, shuffle, sumChances } from '../sim/api/dice.js';
export type { OwnStrategy, Player, ShortGame } from '../sim/api/short-form.js';
export { defineGame, defineStrategy, type FullGame } from '../sim/api/short-form.js';
export { InputError, RunError } from '../sim/base/errors.js';
export type { Figures } from '../sim/reports/figures.js';
export type { ExactOdds } from '../sim/runs/exact-odds.js';
export type { SimulateOptions, Simulation, SolveOptions } from './options.js';

/** Plays games and gives their figures and findings, as `sim run --json` does, but stores nothing. */
export async function simulate(options: SimulateOptions = {}): Promise<Simulation> {
  return (await import('./simulate.js')).simulate(options);
}

/** Works out exact odds, as `sim solve --json` does, but caches nothing. Sides with no strategy play perfectly. */
export async function solve(options: SolveOptions = {}): Promise<ExactOdds> {
  return (await import('./solve.js')).solve(options);
}
