import { InputError } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import type { Plan, Shard } from './plan.js';
import { scheduleOf } from './schedule.js';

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

/** The plan, cut down to one share. Shares are whole cycles where there are enough, so that each is an even sample. */
export function withShard(plan: Plan, choice: ShardChoice | undefined): Plan {
  if (choice === undefined) return plan;
  const { index, of } = choice;
  if (of > plan.games) {
    throw new InputError(`--shard ${index}/${of}: there are more shards than the ${withCommas(plan.games)} --games`);
  }
  const { cycle } = scheduleOf(plan);
  const unit = plan.games >= of * cycle ? cycle : 1;
  const units = BigInt(Math.floor(plan.games / unit));
  const endOf = (shard: number): number =>
    shard === of ? plan.games : unit * Number((units * BigInt(shard)) / BigInt(of));
  return { ...plan, shard: { index, of, from: endOf(index - 1), to: endOf(index) } };
}
