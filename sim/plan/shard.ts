import { InputError } from '../base/errors.js';
import type { Plan, Shard } from './plan.js';

export type ShardChoice = Pick<Shard, 'index' | 'of'>;

export function parseShard(text: string): ShardChoice {
  const [index, of] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= of) return { index, of };
  throw new InputError(`--shard must be like 3/8, counting from 1/8 up to 8/8, not ${JSON.stringify(text)}`);
}

export const showShard = ({ index, of }: ShardChoice): string => `${index}/${of}`;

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
