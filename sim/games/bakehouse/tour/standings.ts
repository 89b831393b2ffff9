import type { Performer } from './tour-state.js';

/** Positive if the first is ahead: by shows won, then by points per bake, cross-multiplied to keep ties exact. */
export function aheadBy(one: Performer, other: Performer): number {
  return one.wins.length - other.wins.length || one.points * other.bakes - other.points * one.bakes;
}

/** More than one only if they are level on both counts. */
export function leadersOf(company: readonly Performer[]): Performer[] {
  const best = company.reduce((leader, performer) => (aheadBy(performer, leader) > 0 ? performer : leader));
  return company.filter((performer) => aheadBy(performer, best) === 0);
}
