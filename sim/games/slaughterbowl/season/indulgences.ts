import { pickOne } from '../../../api/dice.js';
import type { Road, RoadTable } from './road.js';
import type { SeasonRules } from './rules.js';
import type { Weakness } from './travellers.js';

/** One of someone's indulgences tempts him, and he gives in to it on a roll of its rank or less. */
export function givesInTo(
  table: RoadTable,
  rules: SeasonRules,
  indulgences: readonly Weakness[],
): Weakness | undefined {
  if (indulgences.length === 0) return undefined;
  const temptation = pickOne(table, indulgences);
  return table.roll(rules.indulgences.die) <= temptation.rank ? temptation : undefined;
}

/** The team pays for a player's indulgence, as far as it can. */
export function payFor(road: Road, rules: SeasonRules, { name }: Weakness): void {
  const { fame, money } = rules.indulgences.costs[name];
  road.fame = Math.max(0, road.fame - fame);
  road.money = Math.max(0, road.money - money);
}
