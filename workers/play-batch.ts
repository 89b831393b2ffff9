import { messageOf, RunError } from '../sim/engine/errors.js';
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
  for (let number = first; number < first + count; number++) playGame(compiled, number, recorder);
  return recorder.batch();
}

function playGame(compiled: CompiledPlan, number: number, recorder: BatchRecorder): void {
  try {
    const state = compiled.start(number);
    recorder.record(state, compiled.playOut(state));
  } catch (error) {
    throw new GameFailure(number, messageOf(error));
  }
}
