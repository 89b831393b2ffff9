import { messageOf, RunError } from '../sim/engine/errors.js';
import { playOut } from '../sim/engine/play.js';
import type { Batch } from '../sim/plan/columns.js';
import type { CompiledPlan } from '../sim/plan/compile.js';
import { BatchRecorder } from './batch-recorder.js';

/** A game that could not be played to a result, because its rules or a strategy went wrong. */
export class GameFailure extends RunError {
  constructor(
    readonly game: number,
    readonly reason: string,
  ) {
    super(`game ${game} failed: ${reason}`);
  }
}

export function playBatch(compiled: CompiledPlan, first: number, count: number): Batch {
  const recorder = new BatchRecorder(compiled, first, count);
  const { game, table, plan } = compiled;
  let number = first;
  try {
    for (; number < first + count; number++) {
      const state = compiled.start(number);
      recorder.record(state, playOut(game, state, table, plan.stepLimit));
    }
  } catch (error) {
    throw new GameFailure(number, messageOf(error));
  }
  return recorder.batch();
}
