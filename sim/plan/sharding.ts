import { InputError } from '../engine/errors.js';
import { withCommas } from './numbers.js';
import type { Plan } from './plan.js';
import { scheduleOf } from './schedule.js';
import type { ShardChoice } from './shard.js';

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
