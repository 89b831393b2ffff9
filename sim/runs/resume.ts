import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-all.js';
import { InputError, RunError } from '../base/errors.js';
import { systemCause } from '../base/system-errors.js';
import { removeUnfinishedFiles } from '../files/writing.js';
import { gamesToPlay, stretchOf } from '../plan/shard.js';
import { admit } from '../plugins/bundles.js';
import { isComplete } from '../reports/extent.js';
import { type Report, reportOf, tallyRun } from '../reports/report.js';
import { readPart } from '../store/arrow-read.js';
import { readKeptPlugins } from '../store/kept-plugins.js';
import { Lock } from '../store/lock.js';
import { DamagedPart, gamesIn, gapsIn, type Part } from '../store/parts.js';
import { RunWriter } from '../store/run-writer.js';
import { MissingPart, openAsItIs, type StoredRun } from '../store/runs.js';
import { asOfToday, sameColumns, sameSeries, sampleDifference, versionChanges } from './code-changes.js';
import { Recording, type RunOptions } from './run.js';

interface Resumption {
  readonly report: Report;
  /** Games played now. */
  readonly added: number;
}

interface ResumeOptions extends Omit<RunOptions, 'name' | 'request'> {
  /** Runs the plugins kept in the run, which anyone may have written. Otherwise they must be admitted already. */
  readonly trusted?: boolean;
}

/**
 * Plays whatever a run lacks: its end, missing parts and damaged ones. Nothing is changed until today's code is known
 * to give the stored rows. If it is stopped before the run is fit to report on, it gives nothing.
 */
export async function resumeRun(path: string, pool: Pool, options: ResumeOptions): Promise<Resumption | undefined> {
  const { signal } = options;
  const lock = await Lock.take(path).catch((error: unknown) => {
    throw error instanceof InputError
      ? error
      : new RunError(`cannot write to run ${basename(path)}: ${systemCause(error)}`);
  });
  try {
    const run = openAsItIs(path);
    const { plan, status, totals } = run.manifest;
    const sound = await soundParts(run, options);
    const lacking = gamesToPlay(plan) - gamesIn(sound);
    if (lacking === 0 && status === 'complete') return { report: reportOf(run, tallyRun(run)), added: 0 };

    if (lacking > 0 && !signal?.aborted) await refuseOtherCode(run, sound, pool, options);
    if (signal?.aborted) return undefined;
    const keep = new Set(sound);
    for (const part of run.parts) if (!keep.has(part)) rmSync(part.file);
    removeUnfinishedFiles(path);
    const manifest = { ...run.manifest, totals: { ...totals, workers: pool.workers } };
    const recording = new Recording(new RunWriter({ path, manifest, lock }), plan, pool, options);
    const report = await recording.make(lacking, () => fillIn(recording, sound));
    return { report, added: report.games - gamesIn(sound) };
  } catch (error) {
    if (signal?.aborted && error instanceof MissingPart) return undefined;
    throw error;
  } finally {
    lock.release();
  }
}

async function soundParts({ manifest, parts }: StoredRun, { onWarning, signal }: RunOptions): Promise<Part[]> {
  const sound: Part[] = [];
  for (const part of parts) {
    if (signal?.aborted) break;
    try {
      readPart(manifest.plan, part);
      sound.push(part);
    } catch (error) {
      if (!(error instanceof DamagedPart)) throw error;
      onWarning?.(`${basename(part.file)} is damaged (${error.fault}), and has to be made again`);
    }
    await setImmediate();
  }
  return sound;
}

async function refuseOtherCode(
  run: StoredRun,
  sound: readonly Part[],
  pool: Pool,
  options: ResumeOptions,
): Promise<void> {
  const { plan, product } = run.manifest;
  const refuse = (change: string | undefined): void => {
    if (change === undefined) return;
    throw new RunError(
      `cannot resume run ${run.id}: today's code would give other rows (${change}); ` +
        `finish it with balancelab ${product}, or start a new run`,
    );
  };
  if (options.trusted) admit(readKeptPlugins(run.path, plan));
  const today = await asOfToday(plan);
  refuse(versionChanges(plan, today)[0]);
  refuse(sameColumns(plan, today) ? undefined : 'the game has other measures');
  refuse(sameSeries(plan, today) ? undefined : 'the game has other series');
  await solveAhead(plan, pool, { data: options.data, signal: options.signal });
  refuse(await sampleDifference(plan, sound, pool, options.signal));
}

/** Counts the stored parts and plays the gaps, all in game order, so that the figures are an unbroken run's. */
async function fillIn(recording: Recording, parts: readonly Part[]): Promise<void> {
  const { tally } = recording;
  const gaps = gapsIn(parts, stretchOf(tally.plan)).map((gap) => ({ first: gap.from, gap }));
  for (const piece of [...parts, ...gaps].sort((a, b) => a.first - b.first)) {
    if (!('gap' in piece)) tally.add(readPart(tally.plan, piece));
    else if (!isComplete(tally)) await recording.play(piece.gap, { giveUp: false });
    await setImmediate();
  }
}
