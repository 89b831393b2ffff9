import { learnAhead } from '../../workers/learn-ahead.js';
import type { LearningOptions } from '../../workers/learning.js';
import { GameFailure } from '../../workers/play-batch.js';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-all.js';
import { RunError } from '../base/errors.js';
import type { KeptRequest, Plan } from '../plan/plan.js';
import { withRecording } from '../plan/recording.js';
import { gamesToPlay, type Stretch, stretchOf } from '../plan/shard.js';
import { unlessEndless } from '../reports/endless.js';
import { isComplete } from '../reports/extent.js';
import { type Report, reportOf } from '../reports/report.js';
import { forecaster, untilPrecise } from '../reports/stopping.js';
import { Tally } from '../reports/tally.js';
import { spaceWarning } from '../store/disk-space.js';
import { RunTakenAway, RunWriter } from '../store/run-writer.js';

export interface RunOptions extends Pick<LearningOptions, 'onLearning'> {
  /** The folder that holds runs. */
  readonly data: string;
  readonly name?: string | undefined;
  /** What the plan was made from, for the run to keep. */
  readonly request?: KeptRequest | undefined;
  /**
   * Stops the run, keeping the games finished so far. The report then says that it is incomplete.
   * While `learned` is still being trained there is no run yet, and the signal's reason is thrown.
   */
  readonly signal?: AbortSignal | undefined;
  /** With a precision, `expected` is the latest guess at how many games it will take. */
  onProgress?(gamesPlayed: number, expected?: number): void;
  /** For what should not wait until the report. */
  onWarning?(warning: string): void;
  /** Words a command for a message to suggest. Without it, as on a page, none is suggested. */
  suggest?(...words: string[]): string;
}

/** Plays a plan, stores it and reports on it. The report is counted on the way, so nothing is read back. */
export async function runPlan(given: Plan, pool: Pool, options: RunOptions): Promise<Report> {
  const { data, name, request, signal, onLearning } = options;
  const plan = withRecording(await learnAhead(given, pool, { data, signal, onLearning }));
  await solveAhead(plan, pool, { data, signal });
  const writer = RunWriter.create(data, plan, { name, request, workers: pool.workers });
  const recording = new Recording(writer, plan, pool, options);
  return recording.make(gamesToPlay(plan), () => recording.play(stretchOf(plan), { giveUp: !plan.shard }));
}

/** Games on their way from a pool into a run and its tally. */
export class Recording {
  readonly tally: Tally;

  constructor(
    private readonly writer: RunWriter,
    plan: Plan,
    private readonly pool: Pool,
    private readonly options: RunOptions,
  ) {
    this.tally = new Tally(plan);
  }

  /** Does the work of adding up to this many games, and closes the run however that ends. */
  async make(games: number, work: () => Promise<void>): Promise<Report> {
    const { writer, tally } = this;
    const warning = spaceWarning(writer.path, tally.plan, games);
    if (warning !== undefined)
      this.options.onWarning?.(`${warning}; it will stop when that is full, and can be resumed`);
    try {
      await work();
      writer.flush();
    } catch (error) {
      writer.abandon();
      throw this.withAdvice(error);
    }
    return reportOf(writer.finish(isComplete(tally) ? 'complete' : 'interrupted'), tally);
  }

  /** `giveUp` stops early if no game ever ends. */
  async play({ from, to }: Stretch, { giveUp }: { giveUp: boolean }): Promise<void> {
    const { writer, tally, pool } = this;
    const { signal, onProgress, onWarning } = this.options;
    const forecast = forecaster(tally);
    const batches = unlessEndless(pool.play(tally.plan, { from, to, signal }), tally.plan, { giveUp, onWarning });
    for await (const batch of untilPrecise(batches, tally)) {
      writer.append(batch);
      tally.add(batch);
      onProgress?.(tally.games, forecast?.());
    }
  }

  private withAdvice(error: unknown): unknown {
    const { suggest } = this.options;
    const { id } = this.writer;
    if (error instanceof GameFailure) {
      const where = suggest
        ? `see it with "${suggest('replay', id, '--game', `${error.game}`)}"`
        : `it is in run ${id}`;
      return new RunError(`${error.message}; ${where}`);
    }
    if (!(error instanceof RunError) || error instanceof RunTakenAway) return error;
    const cause = error.message.endsWith('?') ? `${error.message} The` : `${error.message}; the`;
    const remedy = suggest ? `"${suggest('resume', id)}" finishes the run` : `run ${id} can be resumed`;
    return new RunError(`${cause} games so far are kept, and ${remedy}`);
  }
}
