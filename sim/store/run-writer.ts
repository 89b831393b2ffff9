import { basename } from 'node:path';
import { RunError } from '../engine/errors.js';
import { type Batch, joinBatches, typeOf } from '../plan/columns.js';
import type { Plan } from '../plan/plan.js';
import { systemCause } from '../plan/system-errors.js';
import { PartEncoder } from './arrow-write.js';
import { bytesPerGame } from './disk-space.js';
import type { Lock } from './lock.js';
import { type Manifest, writeManifest } from './manifest.js';
import { type HeldRun, type NewRunOptions, newRun } from './new-run.js';
import { gamesIn, listParts, writePart } from './parts.js';
import { openRun, type StoredRun } from './runs.js';
import { collectSpent, reusingColumns } from './spent-buffers.js';

/** Rows times columns: a few megabytes. */
const CELLS_IN_A_PART = 2 ** 22;
/** Milliseconds that played games may wait to be written, and so the most that a killed run loses. */
const [SHORTEST_WAIT, LONGEST_WAIT] = [400, 10_000];
/** Milliseconds between updates of the totals, which are all that a killed run knows of its time. */
const TOTALS_WAIT = 2000;

/** Fills a run's folder. At every moment the folder is a readable run of the batches written so far. */
export class RunWriter {
  readonly path: string;
  readonly id: string;
  private manifest: Manifest;
  private readonly lock: Lock;
  private readonly encoder: PartEncoder;
  private readonly reusedColumn = reusingColumns();
  private readonly earlierSeconds: number;
  private readonly started = performance.now();
  private readonly waiting: Batch[] = [];
  private lastWritten = this.started;
  private lastTotals = this.started;
  private games: number;

  constructor({ path, manifest, lock }: HeldRun) {
    [this.path, this.id, this.manifest, this.lock] = [path, basename(path), manifest, lock];
    this.encoder = new PartEncoder(manifest.plan);
    this.earlierSeconds = manifest.totals.seconds;
    this.games = gamesIn(listParts(path));
    if (manifest.status !== 'running') this.writing(() => this.update({ status: 'running' }));
  }

  static create(dataFolder: string, plan: Plan, options: NewRunOptions): RunWriter {
    return new RunWriter(newRun(dataFolder, plan, options));
  }

  /** Takes batches in game order, and writes them a few to a file. */
  append(batch: Batch): void {
    const last = this.waiting.at(-1);
    if (last !== undefined && last.first + last.count !== batch.first) this.flush();
    this.waiting.push(batch);
    const cells = (batch.first + batch.count - this.waiting[0].first) * Object.keys(batch.columns).length;
    const now = performance.now();
    const patience = Math.min(LONGEST_WAIT, Math.max(SHORTEST_WAIT, (now - this.started) / 10));
    if (cells >= CELLS_IN_A_PART || now - this.lastWritten >= patience) this.flush();
  }

  /** Writes the batches that are waiting as one part. */
  flush(): void {
    const { games } = this;
    if (this.waiting.length > 0) this.writeWaiting();
    collectSpent((this.games - games) * bytesPerGame(this.manifest.plan));
  }

  private writeWaiting(): void {
    const part = joinBatches(this.waiting.splice(0), this.reusedColumn);
    const { fractional } = this.manifest;
    const turned = Object.keys(part.columns).filter(
      (name) => typeOf(part.columns[name]) === 'float64' && !fractional.includes(name),
    );
    this.writing(() => {
      // The manifest goes first, so that it is true of every part even if the process dies in between.
      if (turned.length > 0) this.update({ fractional: [...fractional, ...turned] });
      writePart(this.path, part.first, part.count, this.encoder.encode(part));
      this.games += part.count;
      this.lastWritten = performance.now();
      if (this.lastWritten - this.lastTotals < TOTALS_WAIT) return;
      this.update({ totals: this.totals() });
      this.lastTotals = this.lastWritten;
    });
  }

  /** `seconds` is for games that were played elsewhere. */
  finish(status: 'complete' | 'interrupted', seconds?: number): StoredRun {
    this.close(status, seconds);
    return openRun(this.path);
  }

  /** Keeps what it can after a failure, which may be that nothing more can be written. */
  abandon(): void {
    try {
      this.close('failed');
    } catch {
      // The run stays marked as running, like a killed one.
    }
  }

  private close(status: Manifest['status'], seconds?: number): void {
    try {
      this.flush();
      const { plan } = this.manifest;
      const games = status === 'complete' && plan.precision !== undefined ? this.games : plan.games;
      this.writing(() => this.update({ status, totals: this.totals(seconds), plan: { ...plan, games } }));
    } finally {
      this.lock.release();
    }
  }

  private totals(seconds = this.earlierSeconds + (performance.now() - this.started) / 1000): Manifest['totals'] {
    return { ...this.manifest.totals, games: this.games, seconds: Math.round(1000 * seconds) / 1000 };
  }

  private update(changes: Partial<Manifest>): void {
    this.manifest = { ...this.manifest, ...changes };
    writeManifest(this.path, this.manifest);
  }

  private writing(write: () => void): void {
    if (!this.lock.held) throw new RunTakenAway(`another process has removed run ${this.id}, or taken it over`);
    try {
      write();
    } catch (error) {
      throw new RunError(`cannot write to ${this.path}: ${systemCause(error)}`);
    }
  }
}

export class RunTakenAway extends RunError {}
