import { GameFailure } from '../../workers/play-batch.js';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-ahead.js';
import { RunError } from '../engine/errors.js';
import type { Plan } from '../plan/plan.js';
import { RunWriter } from '../store/run-writer.js';
import { isComplete } from './extent.js';
import { type Report, reportOf } from './report.js';
import { forecaster, untilPrecise } from './stopping.js';
import { Tally } from './tally.js';

export interface RunOptions {
  /** The folder that holds runs. */
  readonly data: string;
  readonly name?: string | undefined;
  /** Stops the run, keeping the games finished so far. The report then says that it is incomplete. */
  readonly signal?: AbortSignal | undefined;
  /** With a precision, `expected` is the latest guess at how many games it will take. */
  onProgress?(gamesPlayed: number, expected?: number): void;
}

/** Plays a plan, stores it and reports on it. The report is counted on the way, so nothing is read back. */
export async function runPlan(plan: Plan, pool: Pool, { data, name, signal, onProgress }: RunOptions): Promise<Report> {
  await solveAhead(plan, pool, { data, signal });
  const writer = RunWriter.create(data, plan, { name, workers: pool.workers });
  const tally = new Tally(plan);
  const forecast = forecaster(tally);
  try {
    for await (const batch of untilPrecise(pool.play(plan, { signal }), tally)) {
      writer.append(batch);
      tally.add(batch);
      onProgress?.(tally.games, forecast?.());
    }
  } catch (error) {
    const { id } = writer.finish('failed');
    if (!(error instanceof GameFailure)) throw error;
    throw new RunError(`${error.message}; see it with "sim replay ${id} --game ${error.game}"`);
  }
  return reportOf(writer.finish(isComplete(tally) ? 'complete' : 'interrupted'), tally);
}
