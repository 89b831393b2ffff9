import { outOfLine } from '../sim/api/out-of-line.js';
import { messageOf, RunError } from '../sim/base/errors.js';
import { GAME, heartbeat } from '../sim/plugins/heartbeat.js';
import type { Batch } from '../sim/results/columns.js';
import { BatchRecorder } from './batch-recorder.js';
import type { CompiledPlan } from './compiled-plan.js';

/** Games to a call of the loop. V8 compiles a loop twice if it is still running when it becomes hot. */
const STRETCH = 256;

/** A game that could not be played to a result, because its rules or a strategy went wrong. */
export class GameFailure extends RunError {
  constructor(
    readonly game: number,
    readonly reason: string,
  ) {
    super(`game ${game} failed: ${reason}`);
  }
}

/** One for each plan, so that V8 sees the same measures in every batch. */
const recorders = new WeakMap<CompiledPlan, BatchRecorder>();

export function playBatch(compiled: CompiledPlan, first: number, count: number): Batch {
  const { period } = compiled.schedule;
  // A fault is always named at its first game. So plugins, which may hang, are played in order from the start.
  if (period === undefined || compiled.plan.versions.plugins?.length) return playRows(compiled, first, count, 1);
  try {
    return playRows(compiled, first, count, period);
  } catch (error) {
    playRows(compiled, first, count, 1);
    throw error;
  }
}

function playRows(compiled: CompiledPlan, first: number, count: number, period: number): Batch {
  const recorder = recorders.get(compiled) ?? new BatchRecorder(compiled);
  recorders.set(compiled, recorder);
  recorder.begin(first, count);
  const order = playingOrder(count, period);
  try {
    for (let turn = 0; turn < count; turn += STRETCH) {
      playGames(compiled, recorder, first, order.subarray(turn, turn + STRETCH));
    }
  } catch (error) {
    throw new GameFailure(first + recorder.row, messageOf(error));
  }
  return recorder.finish();
}

/** The loop stands alone so that V8 compiles only it, and not the setting up around it. */
const playGames = outOfLine(
  (compiled: CompiledPlan, recorder: BatchRecorder, first: number, rows: Int32Array): void => {
    for (let turn = 0; turn < rows.length; turn++) {
      recorder.row = rows[turn];
      const number = first + rows[turn];
      heartbeat[GAME] = number;
      const state = compiled.start(number);
      recorder.record(state, compiled.playOut(state));
    }
  },
);

/** More gains nothing, and scatters the rows being written over more memory. */
const GAMES_IN_A_ROW = 16;

/**
 * A batch's rows, ordered so that a lineup which comes round every `period` games is played several times running.
 * The processor then predicts its choices better, which saves up to a tenth. Order never affects results.
 */
export function playingOrder(count: number, period: number): Int32Array {
  const order = new Int32Array(count);
  let turn = 0;
  for (let start = 0; start < count; start += GAMES_IN_A_ROW * period) {
    const end = Math.min(count, start + GAMES_IN_A_ROW * period);
    for (let first = start; first < Math.min(end, start + period); first++) {
      for (let row = first; row < end; row += period) order[turn++] = row;
    }
  }
  return order;
}
