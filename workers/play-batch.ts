import { messageOf, RunError } from '../sim/engine/errors.js';
import type { Batch } from '../sim/plan/columns.js';
import type { CompiledPlan } from '../sim/plan/compile.js';
import { GAME, pulse } from '../sim/plan/plugins/pulse.js';
import { BatchRecorder } from './batch-recorder.js';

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

export function playBatch(compiled: CompiledPlan, first: number, count: number): Batch {
  const recorder = new BatchRecorder(compiled, first, count);
  try {
    const end = first + count;
    for (let from = first; from < end; from += STRETCH)
      playGames(compiled, recorder, from, Math.min(end, from + STRETCH));
  } catch (error) {
    throw new GameFailure(first + recorder.batch().count, messageOf(error));
  }
  return recorder.batch();
}

/** The loop stands alone so that V8 compiles only it, and not the setting up around it. */
function playGames(compiled: CompiledPlan, recorder: BatchRecorder, from: number, to: number): void {
  for (let number = from; number < to; number++) {
    pulse[GAME] = number;
    const state = compiled.start(number);
    recorder.record(state, compiled.playOut(state));
  }
}
