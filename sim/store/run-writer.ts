import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError, orNothing, RunError } from '../base/errors.js';
import { PRODUCT_VERSION } from '../base/product.js';
import { orFailure, systemCause } from '../base/system-errors.js';
import type { Plan } from '../plan/plan.js';
import { bundlesOf } from '../plugins/bundles.js';
import type { Bundle } from '../plugins/plugin.js';
import { type Batch, joinBatches, typeOf } from '../results/columns.js';
import { PartEncoder } from './arrow-write.js';
import { keepPlugins } from './kept-plugins.js';
import { Lock } from './lock.js';
import { FORMAT_VERSION, type Manifest, writeManifest } from './manifest.js';
import { digestOfPlan, gamesIn, listParts, writePart } from './parts.js';
import { makeRunFolder, openRun, type StoredRun } from './runs.js';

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
    if (this.waiting.length === 0) return;
    const part = joinBatches(this.waiting.splice(0));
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
    // If this fails too, the run stays marked as running, like a killed one.
    orNothing(() => this.close('failed'));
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
    orFailure(RunError, `cannot write to ${this.path}`, write);
  }
}

export class RunTakenAway extends RunError {}

interface NewRunOptions extends Pick<Manifest, 'name' | 'request'> {
  readonly workers: number;
  /** For games that were played elsewhere: by which balancelab, and with what code of the designer's. */
  readonly product?: string;
  readonly bundles?: readonly Bundle[];
}

/** A run that this process alone may write to. */
interface HeldRun {
  readonly path: string;
  readonly manifest: Manifest;
  readonly lock: Lock;
}

/** Makes a run with no games yet, or nothing at all. */
function newRun(dataFolder: string, plan: Plan, options: NewRunOptions): HeldRun {
  const { name, request, workers, product = PRODUCT_VERSION, bundles = bundlesOf(plan) } = options;
  if (name !== undefined && (name.trim() === '' || /\p{Cc}/u.test(name))) {
    throw new InputError('--name must be some text, without control characters');
  }
  const now = new Date();
  const manifest: Manifest = {
    format: FORMAT_VERSION,
    product,
    name,
    created: now.toISOString(),
    status: 'running',
    totals: { games: 0, seconds: 0, workers },
    fractional: [],
    plan,
    planDigest: digestOfPlan(plan),
    request,
  };
  let path: string | undefined;
  let lock: Lock | undefined;
  try {
    path = makeRunFolder(dataFolder, now);
    lock = new Lock(path);
    keepPlugins(path, bundles);
    writeManifest(path, manifest);
    return { path, manifest, lock };
  } catch (error) {
    lock?.release();
    if (path !== undefined) rmSync(path, { recursive: true, force: true });
    throw new InputError(
      `cannot write to the data folder ${dataFolder}: ${systemCause(error)}; choose another with --data`,
    );
  }
}
