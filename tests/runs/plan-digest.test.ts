import { copyFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { leastOf } from '../../sim/plan/description.js';
import { withShard } from '../../sim/plan/schedule.js';
import { tallyRun } from '../../sim/reports/report.js';
import { mergeShards, wholeSetIn } from '../../sim/runs/merge.js';
import { replayGame } from '../../sim/runs/replay.js';
import { summariseRuns } from '../../sim/runs/run-list.js';
import { withDatabase } from '../../sim/store/database.js';
import { exportTable } from '../../sim/store/export.js';
import { removeRuns } from '../../sim/store/remove-run.js';
import { findRun, openRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { contentsOf, editManifest, planOf, resume, store, storedRows } from './support.js';

const plan = withShard(await planOf({ games: 60 }), { index: 1, of: 1 });

describe.each([
  ['two entrants swapped', ({ entrants }) => entrants.splice(0, 2, entrants[1], entrants[0])],
  ['another seed', (edited) => edited.seed++],
  ['other rules', ({ rules }) => rules.bruteForce.hits++],
])('a manifest with %s', (_, change) => {
  test('does not open, is listed as damaged, and can be removed', async () => {
    const data = workspace().runs;
    const run = await store(plan, [60], { data, name: 'edited' });
    editManifest(run, (manifest) => change(manifest.plan));
    const message = 'manifest.json has been changed';
    expect(() => findRun(data)).toThrow(message);
    expect(() => wholeSetIn([data])).toThrow(message);
    await expect(resume(run.path)).rejects.toThrow(message);
    expect(summariseRuns(data)).toMatchObject([{ status: 'damaged', problem: expect.stringContaining(message) }]);
    expect(removeRuns(data, ['edited'])).toMatchObject([{ kept: [] }]);
  });

  test("is refused by whatever reads a part, if it is another run's and so sound in itself", async () => {
    const { folder, runs } = workspace();
    const { path } = await store(plan, [60], { data: runs });
    const other = structuredClone(plan);
    change(other);
    copyFileSync(join((await store(other, [60])).path, 'manifest.json'), join(path, 'manifest.json'));
    const [run, before, message] = [openRun(path), contentsOf(folder), 'it was played under another plan'];
    expect(() => tallyRun(run)).toThrow(message);
    await expect(withDatabase([run], (database) => database.rows('FROM games'))).rejects.toThrow(message);
    await expect(exportTable(run, 'games', 'csv', join(folder, 'games.csv'))).rejects.toThrow(message);
    await expect(replayGame(run, 0)).rejects.toThrow(message);
    await expect(resume(path)).rejects.toThrow(message);
    await expect(mergeShards(wholeSetIn([path]), { data: runs })).rejects.toThrow(message);
    expect(contentsOf(folder)).toEqual(before);
  });
});

test('a run may be renamed, and its manifest laid out otherwise', async () => {
  const run = await store(plan, [60]);
  editManifest(run, (manifest) => Object.assign(manifest, { name: 'better' }));
  expect(tallyRun(findRun(join(run.path, '..'), 'better')).games).toBe(60);
});

test('a run that has no digests can be resumed and merged', async () => {
  const { runs } = workspace();
  const path = join(runs, '20261225-150617-a101');
  cpSync(join(PACKAGE_ROOT, 'tests/fixtures/runs/format-1/20261225-150617-a101'), path, { recursive: true });
  const rows = storedRows(path);
  const { games, parts } = openRun(path);
  editManifest({ path }, (manifest) =>
    Object.assign(manifest.plan, { shard: { index: 1, of: 1, from: 0, to: games } }),
  );
  rmSync(parts[1].file);
  expect(await resume(path)).toMatchObject({ added: parts[1].count });
  const merged = await mergeShards(wholeSetIn([path]), { data: runs });
  expect([storedRows(path), storedRows(merged.path)]).toEqual([rows, rows]);
});

test('a shard that did not record who fell behind merges with one that did, and speaks only of whole games', async () => {
  const [data, whole] = [workspace().runs, await planOf({ games: 400 })];
  const older = { ...whole, description: leastOf(whole.description) };
  await store(withShard(whole, { index: 1, of: 2 }), [200], { data });
  await store(withShard(older, { index: 2, of: 2 }), [400], { data });
  const { games, findings } = await mergeShards(wholeSetIn([data]), { data: workspace().runs });
  expect([games, findings.pacing.comebacks.perSide]).toEqual([400, null]);
  expect(findings.pacing.sentences.at(-1)).toMatch(/^Some side falls behind in .* One or another of them wins/);
});
