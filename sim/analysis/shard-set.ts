import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { range } from '../engine/draw.js';
import { InputError } from '../engine/errors.js';
import { leastOf } from '../plan/description.js';
import type { Shard } from '../plan/plan.js';
import { showShard } from '../plan/shard.js';
import { systemCause } from '../plan/system-errors.js';
import { runAt, type StoredRun, soundRun } from '../store/runs.js';
import { listed } from './format.js';

/** Enough for a folder of downloads, each with a data/runs in it. */
const DEEPEST = 4;
const MOST_LISTED = 10;
const LONGEST_VALUE = 60;

export type ShardRun = StoredRun & { readonly shard: Shard };

/** The shards in some folders, in order. It refuses anything but all the shards of one plan, each once and complete. */
export function wholeSetIn(folders: readonly string[]): ShardRun[] {
  const shards = folders.flatMap(shardsIn).sort((a, b) => a.shard.index - b.shard.index);
  for (const other of shards.slice(1)) refuseMismatch(shards[0], other);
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
  const basis = ({ manifest: { product, plan }, shard }: ShardRun): object => {
    const { game, mode, seed, games, rules } = plan;
    // The plainest causes come first, as they bring other differences with them.
    const plainest = { 'version of balancelab': product, 'number of shards': shard.of, game, mode, seed, games, rules };
    return { ...plainest, ...plan, description: leastOf(plan.description), shard: null };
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
