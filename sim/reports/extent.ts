import { showPrecision } from '../base/numbers.js';
import type { Plan } from '../plan/plan.js';
import { gamesToPlay, showShard } from '../plan/shard.js';
import { commandOn } from '../store/advice.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { noneEnds } from './endless.js';
import { counted } from './format.js';
import { hasReachedPrecision } from './stopping.js';
import type { Tally } from './tally.js';

export const isComplete = (tally: Tally): boolean =>
  tally.games >= gamesToPlay(tally.plan) || hasReachedPrecision(tally);

const RESUME = 'Resuming it plays the rest.';
const NONE_ENDED = 'None of them ended: change the rules, and run it again.';

/** A warning as a terminal gives it: with the command that acts on this very run. A page has a button instead. */
export function withCommand(warning: string, runFolder: string): string {
  return warning
    .replace(RESUME, () => `"${commandOn(runFolder, 'resume')}" finishes it.`)
    .replace(NONE_ENDED, 'None of them ended: change the rules or raise --step-limit, and run it again.');
}

/** Says so if the games counted are not all of their plan's. */
export function extentWarnings(tally: Tally): string[] {
  const { plan, games } = tally;
  const noneEnded = games > 0 && tally.unfinished === games;
  return describeExtent('This run', plan, games, isComplete(tally), noneEnded ? NONE_ENDED : RESUME);
}

/**
 * The same for a stored run, in a terminal. Only one that is incomplete is read, and only as far as its first game
 * that ended.
 */
export function storedExtentWarnings(run: StoredRun): string[] {
  const { id, manifest, games, complete } = run;
  const advice = !complete && noneEndedIn(run) ? NONE_ENDED : RESUME;
  return describeExtent(`run ${id}`, manifest.plan, games, complete, advice).map((each) => withCommand(each, run.path));
}

function noneEndedIn(run: StoredRun): boolean {
  for (const batch of readBatches(run)) if (!noneEnds(batch, batch.count)) return false;
  return run.games > 0;
}

function describeExtent(subject: string, plan: Plan, games: number, complete: boolean, advice: string): string[] {
  const { shard, precision } = plan;
  const some = (count: number): string => counted(count, plan.description.noun);
  const warnings: string[] = [];
  if (shard !== undefined) {
    warnings.push(`${subject} is shard ${showShard(shard)} of ${some(plan.games)}. "sim merge" joins the shards.`);
  }
  if (!complete) {
    const aim =
      precision === undefined ? ` of ${some(gamesToPlay(plan))}` : `, and has not reached ${showPrecision(precision)}`;
    warnings.push(`${subject} is incomplete: it has ${some(games)}${aim}. ${advice}`);
  }
  return warnings;
}
