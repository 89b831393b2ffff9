import { optimal } from '../../strategies/generic.js';
import type { AnyGame } from '../api/contract.js';
import type { AnyMode } from '../api/definition.js';
import type { Entrant, Plan } from './plan.js';
import { definitionOf, findMode, roleOf, strategiesOf } from './registry.js';

export const OPTIMAL = 'optimal';

/** A plan's mode and game, without the strategies. */
export async function gameOf(plan: Plan): Promise<{ mode: AnyMode; game: AnyGame }> {
  const mode = findMode(await definitionOf(plan), plan.mode);
  return { mode, game: mode.create(plan.rules, { seats: plan.seats, sides: plan.entrants, extras: plan.extras }) };
}

/** A game may have a strategy of its own by the same name. */
export function playsPerfectly(mode: AnyMode, { strategy, against }: Pick<Entrant, 'strategy' | 'against'>): boolean {
  return strategy === OPTIMAL && strategiesOf(roleOf(mode, against))[OPTIMAL] === optimal;
}
