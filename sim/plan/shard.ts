import type { Plan } from './plan.js';

/** Some consecutive games, `to` not included. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** The games that a run of this plan holds when it is complete. */
export const stretchOf = ({ games, shard }: Plan): Stretch => shard ?? { from: 0, to: games };

export function gamesToPlay(plan: Plan): number {
  const { from, to } = stretchOf(plan);
  return to - from;
}
