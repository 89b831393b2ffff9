import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError, RunError } from '../engine/errors.js';
import { type Batch, joinBatches, typeOf } from '../plan/columns.js';
import type { Plan } from '../plan/plan.js';
import { PRODUCT_VERSION } from '../plan/product.js';
import { systemCause } from '../plan/system-errors.js';
import { PartEncoder } from './arrow-write.js';
import { keepPlugins } from './kept-plugins.js';
import { FORMAT_VERSION, type Manifest, writeManifest } from './manifest.js';
import { partFile } from './parts.js';
import { openRun, type StoredRun } from './runs.js';
import { writeWhole } from './write-whole.js';

/** Rows times columns: a few megabytes. */
const CELLS_IN_A_PART = 2 ** 22;
/** Milliseconds that played games may wait to be written, and so the most that a killed run loses. */
const [SHORTEST_WAIT, LONGEST_WAIT] = [400, 10_000];

/** `20261225-101443-9f2c`: the time in UTC, so that ids sort by age, then a random part for runs started at once. */
function newId(now: Date): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

/** Node's own recursive mkdir never returns under /proc, where every attempt says that the parent is missing. */
function makeFolders(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolders(dirname(folder));
  mkdirUnlessTaken(folder);
}

function mkdirUnlessTaken(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Makes a run's folder and fills it. At every moment the folder is a readable run of the batches written so far. */
export class RunWriter {
  private readonly encoder: PartEncoder;
  private readonly started = performance.now();
  private readonly waiting: Batch[] = [];
  private lastWritten = this.started;
  private games = 0;

  private constructor(
    readonly path: string,
    private manifest: Manifest,
  ) {
    this.encoder = new PartEncoder(manifest.plan);
  }

  static create(
    dataFolder: string,
    plan: Plan,
    { name, workers }: { name?: string | undefined; workers: number },
  ): RunWriter {
    if (name !== undefined && (name.trim() === '' || /\p{Cc}/u.test(name))) {
      throw new InputError('--name must be some text, without control characters');
    }
    const now = new Date();
    const manifest: Manifest = {
      format: FORMAT_VERSION,
      product: PRODUCT_VERSION,
      name,
      created: now.toISOString(),
      status: 'running',
      totals: { games: 0, seconds: 0, workers },
      fractional: [],
      plan,
    };
    let made: string | undefined;
    try {
      makeFolders(resolve(dataFolder));
      while (made === undefined) {
        const path = join(resolve(dataFolder), newId(now));
        if (mkdirUnlessTaken(path)) made = path;
      }
      keepPlugins(made, plan);
      writeManifest(made, manifest);
      return new RunWriter(made, manifest);
    } catch (error) {
      if (made !== undefined) rmSync(made, { recursive: true, force: true });
      throw new InputError(
        `cannot write to the data folder ${dataFolder}: ${systemCause(error)}; choose another with --data`,
      );
    }
  }

  /** Takes batches in game order, and writes them a few to a file. */
  append(batch: Batch): void {
    this.waiting.push(batch);
    const cells = this.waiting.reduce((total, { count }) => total + count, 0) * Object.keys(batch.columns).length;
    const now = performance.now();
    const patience = Math.min(LONGEST_WAIT, Math.max(SHORTEST_WAIT, (now - this.started) / 10));
    if (cells >= CELLS_IN_A_PART || now - this.lastWritten >= patience) this.writePart();
  }

  finish(status: Manifest['status']): StoredRun {
    this.writePart();
    const seconds = Math.round(performance.now() - this.started) / 1000;
    const { plan } = this.manifest;
    const games = status === 'complete' && plan.precision !== undefined ? this.games : plan.games;
    this.writing(() =>
      this.update({
        status,
        plan: { ...plan, games },
        totals: { ...this.manifest.totals, games: this.games, seconds },
      }),
    );
    return openRun(this.path);
  }

  private writePart(): void {
    if (this.waiting.length === 0) return;
    const part = joinBatches(this.waiting.splice(0));
    const { fractional } = this.manifest;
    const turned = Object.keys(part.columns).filter(
      (name) => typeOf(part.columns[name]) === 'float64' && !fractional.includes(name),
    );
    this.writing(() => {
      // The manifest goes first, so that it is true of every part even if the process dies in between.
      if (turned.length > 0) this.update({ fractional: [...fractional, ...turned] });
      writeWhole(partFile(this.path, part.first, part.count), this.encoder.encode(part));
    });
    this.games += part.count;
    this.lastWritten = performance.now();
  }

  private update(changes: Partial<Manifest>): void {
    this.manifest = { ...this.manifest, ...changes };
    writeManifest(this.path, this.manifest);
  }

  private writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new RunError(`cannot write to ${this.path}: ${systemCause(error)}; the games already stored are kept`);
    }
  }
}
