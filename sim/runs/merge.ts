// Finds a whole set of shards, and joins them into one run.

import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { range } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { valueAt } from '../base/key-paths.js';
import { systemCause } from '../base/system-errors.js';
import { leastOf } from '../plan/description.js';
import type { Plan, Shard } from '../plan/plan.js';
import { showShard } from '../plan/shard.js';
import { refuseAltered } from '../plugins/bundles.js';
import { listed } from '../reports/format.js';
import { type Report, reportOf } from '../reports/report.js';
import { Tally } from '../reports/tally.js';
import { layoutOf } from '../results/tables.js';
import { readBatches } from '../store/arrow-read.js';
import { spaceWarning } from '../store/disk-space.js';
import { readKeptPlugins } from '../store/kept-plugins.js';
import { removeRun } from '../store/remove-run.js';
import { RunWriter } from '../store/run-writer.js';
import { runAt, type StoredRun, soundRun } from '../store/runs.js';
import type { RunOptions } from './run.js';

/** It has only the columns that all the shards have, and records games only if they all do. */
export function wholePlanOf(shards: readonly ShardRun[]): Plan {
  const measures = ({ manifest }: ShardRun): number => manifest.plan.description.seatMeasures.length;
  const { shard: _shard, ...plan } = shards.reduce((a, b) => (measures(b) < measures(a) ? b : a)).manifest.plan;
  const { recorded: _recorded, ...unrecorded } = plan;
  return shards.every(({ manifest }) => manifest.plan.recorded !== undefined) ? plan : unrecorded;
}

/**
 * Copies a whole set of shards into a new run, checking every part on the way. Their plugins are copied, never run.
 * If it fails it leaves no run; if it is stopped, it also gives nothing.
 */
export async function mergeShards(shards: readonly ShardRun[], options: RunOptions): Promise<Report | undefined> {
  const { data, signal, onProgress, onWarning } = options;
  const [{ path, manifest }] = shards;
  const plan = wholePlanOf(shards);
  const bundles = readKeptPlugins(path, plan);
  for (const bundle of bundles) refuseAltered(bundle);
  const sumOf = (key: 'seconds' | 'workers'): number =>
    shards.reduce((sum, each) => sum + each.manifest.totals[key], 0);
  const sharedName = shards.every((each) => each.manifest.name === manifest.name) ? manifest.name : undefined;
  const name = options.name ?? sharedName;
  // Shards of one plan may have been asked for in other words, or keep no request.
  const request = shards.find((each) => each.manifest.request)?.manifest.request;
  const { product } = manifest;
  const writer = RunWriter.create(data, plan, { name, request, workers: sumOf('workers'), product, bundles });
  const [tally, names] = [new Tally(plan), layoutOf(plan).map((column) => column.name)];
  try {
    const warning = spaceWarning(writer.path, plan, plan.games);
    if (warning !== undefined) onWarning?.(warning);
    for (const shard of shards) {
      for (const { first, count, columns, recorded } of readBatches(shard)) {
        const shared = Object.fromEntries(names.map((name) => [name, columns[name]]));
        const batch = { first, count, columns: shared, ...(plan.recorded !== undefined && { recorded }) };
        writer.append(batch);
        tally.add(batch);
        onProgress?.(tally.games);
        await setImmediate();
        signal?.throwIfAborted();
      }
    }
    return reportOf(writer.finish('complete', sumOf('seconds')), tally);
  } catch (error) {
    writer.abandon();
    removeRun(writer.path);
    if (signal?.aborted) return undefined;
    throw error;
  }
}

/** Enough for a folder of downloads, each with a data/runs in it. */
const DEEPEST = 4;
const MOST_LISTED = 10;
const LONGEST_VALUE = 60;

type ShardRun = StoredRun & { readonly shard: Shard };

/** The shards in some folders, in order. It refuses anything but all the shards of one plan, each once and complete. */
export function wholeSetIn(folders: readonly string[]): ShardRun[] {
  const shards = folders.flatMap(shardsIn).sort((a, b) => a.shard.index - b.shard.index);
  const recording = shards.find(({ manifest }) => manifest.plan.recorded !== undefined) ?? shards[0];
  for (const other of shards) if (other !== recording) refuseMismatch(recording, other);
  shards.forEach(({ shard, path }, place) => {
    if (shard.index !== shards[place + 1]?.shard.index) return;
    throw new InputError(`shard ${showShard(shard)} is repeated: ${path} and ${shards[place + 1].path}`);
  });
  refuseMissing(shards);
  for (const { shard, complete, path, id } of shards) {
    if (complete) continue;
    throw new InputError(
      `shard ${showShard(shard)} is incomplete; finish it with: sim resume ${id} --data "${dirname(path)}"`,
    );
  }
  return shards;
}

function shardsIn(folder: string): ShardRun[] {
  let runs: StoredRun[];
  try {
    if (!statSync(folder).isDirectory()) throw new InputError(`${folder} is a file; give the folder of each shard`);
    runs = runsWithin(resolve(folder), DEEPEST);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
    throw new InputError(`cannot read ${folder}: ${systemCause(error)}`);
  }
  const shards = runs.flatMap((run) => (run.manifest.plan.shard ? [{ ...run, shard: run.manifest.plan.shard }] : []));
  if (shards.length === 0) throw new InputError(`${folder} holds no shard; they are made by "sim run --shard"`);
  return shards;
}

function runsWithin(folder: string, depth: number): StoredRun[] {
  const run = runAt(folder);
  if (run !== undefined) return [soundRun(run)];
  const inner = depth === 0 ? [] : readdirSync(folder, { withFileTypes: true }).filter((each) => !each.isFile());
  return inner
    .map(({ name }) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((path) => runsWithin(path, depth - 1));
}

function refuseMismatch(one: ShardRun, other: ShardRun): void {
  const bothRecord = [one, other].every(({ manifest }) => manifest.plan.recorded !== undefined);
  const basis = ({ manifest: { product, plan }, shard }: ShardRun): object => {
    const { game, mode, seed, games, rules } = plan;
    // The plainest causes come first, as they bring other differences with them.
    const plainest = { 'version of balancelab': product, 'number of shards': shard.of, game, mode, seed, games, rules };
    // The order of a card list decides games, but the path of its file does not.
    const cardLists = plan.cardLists?.map(({ key }) => Object.keys(valueAt(rules, key.split('.')) ?? {}));
    const recorded = bothRecord ? { games: plan.recorded, series: plan.description.series } : null;
    return { ...plainest, ...plan, cardLists, description: leastOf(plan.description), shard: null, recorded };
  };
  const [key, ...values] = firstDifference(basis(one), basis(other), []) ?? [];
  if (key === undefined) return;
  const [its, theirs] = values.map((value) => (JSON.stringify(value) ?? 'none').slice(0, LONGEST_VALUE));
  throw new InputError(`the shards do not match: ${key} is ${its} in ${one.path}, but ${theirs} in ${other.path}`);
}

function firstDifference(a: unknown, b: unknown, path: readonly string[]): [string, unknown, unknown] | undefined {
  if (isDeepStrictEqual(a, b)) return undefined;
  const [left, right] = [Object(a), Object(b)];
  if (left === a && right === b) {
    for (const key of Object.keys({ ...left, ...right })) {
      const found = firstDifference(left[key], right[key], [...path, key]);
      if (found !== undefined) return found;
    }
  }
  return [path.join('.'), a, b];
}

function refuseMissing(shards: readonly ShardRun[]): void {
  const { of } = shards[0].shard;
  const lacking = of - shards.length;
  if (lacking === 0) return;
  const present = new Set(shards.map(({ shard }) => shard.index));
  const missing = range(Math.min(of, shards.length + MOST_LISTED))
    .flatMap((place) => (present.has(place + 1) ? [] : [showShard({ index: place + 1, of })]))
    .slice(0, MOST_LISTED);
  const names = listed(lacking > missing.length ? [...missing, `${lacking - missing.length} more`] : missing);
  throw new InputError(lacking === 1 ? `shard ${names} is missing` : `shards ${names} are missing`);
}
