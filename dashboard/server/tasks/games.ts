import { unlessStopped } from '../../../sim/base/errors.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { findGames, resultsIn } from '../../../sim/reports/games-sql.js';
import type { LineUp } from '../../../sim/runs/play/line-up.js';
import { playByHand } from '../../../sim/runs/play/play.js';
import { prepare } from '../../../sim/runs/play/preparation.js';
import { replayGame } from '../../../sim/runs/replay.js';
import { withPool } from '../../../workers/pool.js';
import type { TaskContext } from './context.js';

/** Trains or solves for a line-up, counting in hundredths. It says whether it got to the end. */
async function prepareLineUp(this: TaskContext, plan: Plan, lineUp: LineUp, data: string): Promise<boolean> {
  const { signal } = this;
  const onProgress = (share: number): void => this.progress(Math.floor(100 * share), 100);
  await unlessStopped(
    signal,
    withPool({}, (pool) => prepare(plan, lineUp, pool, { data, signal, onProgress })),
  );
  return !signal.aborted;
}

export const GAME_TASKS = { findGames, resultsIn, replayGame, playByHand, prepareLineUp };
