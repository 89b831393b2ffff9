import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { makePlan } from '../../sim/plan/make-plan.js';
import { joinBatches } from '../../sim/results/columns.js';
import { resumeRun } from '../../sim/runs/resume.js';
import { readBatches } from '../../sim/store/arrow-read.js';
import { PartEncoder } from '../../sim/store/arrow-write.js';
import { listParts, writePart } from '../../sim/store/parts.js';
import { RunWriter } from '../../sim/store/run-writer.js';
import { openRun } from '../../sim/store/runs.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';
import { Pool } from '../../workers/pool.js';
import { SIM, workspace } from '../support/cli.js';
import { poolPerFile } from '../support/per-file.js';

export const pool = poolPerFile(() => new Pool({ workers: 1 }));

export const planOf = (request = {}) => makePlan({ seed: 1, games: 900, strategies: ['steady'], ...request });

export const resume = (path, options = {}) => resumeRun(path, pool(), { data: join(path, '..'), ...options });

export const figures = ({ run, path, name, seconds, ...rest }) => rest;

function digestOf({ first, columns }) {
  const hash = createHash('sha256').update(`${first}`);
  for (const [name, values] of Object.entries(columns)) hash.update(name).update(Float64Array.from(values));
  return hash.digest('hex');
}

export const storedRows = (path) => digestOf(joinBatches([...readBatches(openRun(path))]));

/** The rows of a plan played straight through in this thread, with no pool or store. */
export const trueRows = async (plan) => digestOf(playBatch(await compilePlan(plan), 0, plan.games));

/** Stores the games of a plan or its shard in parts that end at these numbers. */
export async function store(plan, ends, { data = workspace().runs, name } = {}) {
  const ready = await compilePlan(plan);
  const writer = RunWriter.create(data, plan, { name, workers: 1 });
  let first = plan.shard?.from ?? 0;
  for (const end of ends) {
    writer.append(playBatch(ready, first, end - first));
    writer.flush();
    first = end;
  }
  return writer.finish(first === (plan.shard?.to ?? plan.games) ? 'complete' : 'interrupted');
}

export function editManifest({ path }, change) {
  const file = join(path, 'manifest.json');
  const manifest = JSON.parse(readFileSync(file, 'utf8'));
  change(manifest);
  writeFileSync(file, JSON.stringify(manifest));
  return manifest;
}

/** Stores a plan's games as if other code had played them, under a manifest with this change. */
export async function storeAs(change, plan, ends, options = {}) {
  const run = await store(plan, ends, options);
  const batches = [...readBatches(run)];
  const manifest = editManifest(run, (edited) => [change(edited), delete edited.planDigest]);
  for (const { file } of run.parts) rmSync(file);
  const encoder = new PartEncoder(manifest.plan);
  for (const batch of batches) writePart(run.path, batch.first, batch.count, encoder.encode(batch));
  return { ...run, manifest, parts: listParts(run.path) };
}

/** Every file under a folder, with its contents. */
export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

/** Starts the program, fated to a mishap: see mishap.mjs. */
export function doomed({ folder, env }, mishap, ...args) {
  const child = spawn(process.execPath, ['--import', new URL('mishap.mjs', import.meta.url).href, SIM, ...args], {
    cwd: folder,
    env: { ...env, MISHAP: mishap },
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr })) };
}
