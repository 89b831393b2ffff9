import { showPrecision, withCommas } from '../base/numbers.js';
import { showShard } from '../plan/shard.js';
import type { SoundSummary } from './run-list.js';

/** What a list of runs says beside one that is not a plain, whole run: `shard 3/8, incomplete, of 125,000`. */
export function extentNote({ status, playing, shard, precision, plannedGames }: SoundSummary): string {
  const aim = precision === null ? `of ${withCommas(plannedGames)}` : `short of ${showPrecision(precision)}`;
  const reached = precision === null ? [] : [`to ${showPrecision(precision)}`];
  return [
    ...(shard === null ? [] : [`shard ${showShard(shard)}`]),
    ...(status === 'complete' ? reached : ['incomplete', aim, ...(playing ? ['still playing'] : [])]),
  ].join(', ');
}
