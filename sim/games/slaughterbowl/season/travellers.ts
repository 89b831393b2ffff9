import type { Builds } from '../../../api/definition.js';
import { type PlayerSheet, playerSpace, players, RANKED } from '../players.js';
import type { Rules } from '../rules.js';
import type { Goal, Indulgence, StatKey } from './rules.js';

/** A player as he is built for the road. */
export interface TravellerSheet extends PlayerSheet, Readonly<Record<(typeof RANKED)[number], Indulgence>> {
  readonly goal: Goal;
}

export interface Weakness {
  readonly name: Indulgence;
  rank: number;
}

/** A player on the road, whose stats can grow. */
export interface Traveller extends Pick<TravellerSheet, 'name' | 'talent' | 'goal'>, Record<StatKey, number> {
  conditions: number;
  /** Growth points not yet spent. */
  growth: number;
  readonly indulgences: readonly Weakness[];
}

export function setOut(sheet: TravellerSheet): Traveller {
  const { name, arm, leg, brain, body, smile, talent, goal } = sheet;
  const indulgences = RANKED.map((key, place) => ({ name: sheet[key], rank: place + 1 }));
  return { name, arm, leg, brain, body, smile, talent, goal, conditions: 0, growth: 0, indulgences };
}

export const travellers: Builds<Rules> = {
  ...players,
  rosterIsDefault: true,
  // A road is one team's story, and its figures say little when pooled over several.
  defaultFieldSize: 1,
  space: (rules) => playerSpace(rules, true),
};
