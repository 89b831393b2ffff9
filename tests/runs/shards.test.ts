import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { withShard } from '../../sim/plan/schedule.js';
import { parseShard } from '../../sim/plan/shard.js';
import { mergeShards, wholeSetIn } from '../../sim/runs/merge.js';
import { runPlan } from '../../sim/runs/run.js';
import { extentNote } from '../../sim/runs/run-extent.js';
import { summariseRuns } from '../../sim/runs/run-list.js';
import { openRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { contentsOf, figures, planOf, pool, resume, store, storedRows, trueRows } from './support.js';

const plan = await planOf({ games: 1000 });

function storeShard(data, index, of = 3, whole = plan) {
  const share = withShard(whole, { index, of });
  return store(share, [share.shard.to], { data });
}

test.each(['0/8', '9/8', '3', '3/0', '-1/8', '1.5/8', '3/8/1'])('--shard %s is refused', (text) => {
  expect(() => parseShard(text)).toThrow('--shard must be like 3/8');
});

test('the shards of any plan hold each game once, in shares within two cycles of each other', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), fc.oneof(fc.nat(5000), fc.maxSafeNat()), (of, more) => {
      const games = of + (more % 1e12);
      const shards = range(of).map((place) => withShard({ ...plan, games }, { index: place + 1, of }).shard);
      expect([...shards.map(({ from }) => from), games]).toEqual([0, ...shards.map(({ to }) => to)]);
      const sizes = shards.map(({ from, to }) => to - from);
      expect(Math.min(...sizes)).toBeGreaterThan(Math.max(0, Math.max(...sizes) - 2 * 210));
    }),
  );
  expect(() => withShard({ ...plan, games: 5 }, { index: 1, of: 8 })).toThrow('more shards than the 5 --games');
});

test.each([{}, { mode: 'season', games: 12 }])(
  'merged shards of %j are a local run, and are left as they were',
  async (request) => {
    const whole = await planOf({ games: 1000, ...request });
    const [shards, data] = [workspace().runs, workspace().runs];
    const paths = [];
    for (const index of [2, 3, 1]) {
      paths.push((await runPlan(withShard(whole, { index, of: 3 }), pool(), { data: shards })).path);
    }
    const before = contentsOf(shards);
    const merged = await mergeShards(wholeSetIn(paths), { data });
    expect(storedRows(merged.path)).toBe(await trueRows(whole));
    expect(figures(merged)).toEqual(figures(await runPlan(whole, pool(), { data })));
    expect(contentsOf(shards)).toEqual(before);
  },
);

test('a shard is an even sample, shows as a shard, and is resumed to its own end', async () => {
  const data = workspace().runs;
  const { path } = await store(withShard(plan, { index: 2, of: 3 }), [300], { data });
  expect(summariseRuns(data).map(extentNote)).toEqual(['shard 2/3, incomplete, of 210']);
  const { report } = await resume(path);
  expect(summariseRuns(data).map(extentNote)).toEqual(['shard 2/3']);
  expect(report).toMatchObject({ complete: true, plannedGames: 210, warnings: [expect.stringContaining('shard 2/3')] });
  expect(new Set(report.matchups.map(({ games }) => games))).toEqual(new Set([2]));
});

describe('merge refuses', () => {
  test.each([
    [{ seed: 2 }, 'seed is 1 in'],
    [{ games: 1001 }, 'games is 1000 in'],
    [{ set: ['bruteForce.hits=2'] }, 'rules.bruteForce.hits is 1 in'],
    [{ strategies: ['random'] }, 'entrants.0.strategy is "steady" in'],
  ])('a shard of %j', async (request, difference) => {
    const data = workspace().runs;
    await storeShard(data, 1, 2);
    await storeShard(data, 2, 2, await planOf({ games: 1000, ...request }));
    expect(() => wholeSetIn([data])).toThrow(`the shards do not match: ${difference}`);
  });

  test('missing, repeated and incomplete shards, and what is no shard', async () => {
    const { folder, runs } = workspace();
    const local = await store(plan, [10], { data: runs });
    expect(() => wholeSetIn([local.path])).toThrow('holds no shard');
    expect(() => wholeSetIn([join(folder, 'nowhere')])).toThrow('no such file');
    const { path } = await storeShard(runs, 2);
    expect(() => wholeSetIn([folder])).toThrow('shards 1/3 and 3/3 are missing');
    expect(() => wholeSetIn([folder, path])).toThrow('shard 2/3 is repeated');
    await storeShard(runs, 3);
    const { id } = await store(withShard(plan, { index: 1, of: 3 }), [100], { data: runs });
    expect(() => wholeSetIn([folder])).toThrow(`shard 1/3 is incomplete; finish it with: sim resume ${id} --data`);
    await storeShard(runs, 4, 4);
    expect(() => wholeSetIn([folder])).toThrow('number of shards is 3');
  });

  test('a damaged shard, and leaves no run', async () => {
    const [shards, data] = [workspace().runs, workspace().runs];
    const [, { parts }] = [await storeShard(shards, 1, 2), await storeShard(shards, 2, 2)];
    truncateSync(parts[0].file, 3000);
    await expect(mergeShards(wholeSetIn([shards]), { data })).rejects.toThrow(`${parts[0].file} is damaged`);
    expect(readdirSync(data)).toEqual([]);
  });
});

test("a designer's game is resumed from the copy in its run, and merged without being run", async () => {
  const here = workspace({ fresh: true });
  const source = here.write(
    'coin.js',
    `console.error('the coin is loaded');
    export default { start: () => ({}), step: (_state, table) => ({ top: [table.roll(2) - 1] }) };`,
  );
  const flags = ['--games', '200', '--seed', '1', '--workers', '1', '--data', 'shards'];
  expect(here.refusal('run', '--shard', '1/2')).toContain('--shard needs --seed');
  const shard = here.json('run', 'coin.js', '--shard', '1/1', ...flags);
  const rows = storedRows(shard.path);
  rmSync(source);
  rmSync(openRun(shard.path).parts[0].file);
  expect(here.sim('resume', '--data', 'shards', '--workers', '1')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('the coin is loaded'),
  });

  const { stdout, stderr } = here.sim('merge', 'shards', '--json');
  const merged = JSON.parse(stdout);
  expect([stderr, merged.games, merged.shard, storedRows(merged.path)]).toEqual(['', 200, null, rows]);
  const copy = join('plugins', `${merged.plugins[0].hash}.cjs`);
  expect(readFileSync(join(merged.path, copy))).toEqual(readFileSync(join(shard.path, copy)));

  writeFileSync(join(shard.path, copy), 'altered');
  const data = join(here.folder, 'other');
  await expect(mergeShards(wholeSetIn([shard.path]), { data })).rejects.toThrow('has been altered');
  expect(existsSync(data)).toBe(false);
});
