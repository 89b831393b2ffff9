import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makePlan, resolveRequest } from '../../sim/plan/make-plan.js';
import { withShard } from '../../sim/plan/schedule.js';
import { mergeShards, wholeSetIn } from '../../sim/runs/merge.js';
import { runPlan } from '../../sim/runs/run.js';
import { requestOfPlan } from '../../sim/runs/run-again.js';
import { readManifest } from '../../sim/store/manifest.js';
import { workspace } from '../support/cli.js';
import { editManifest, pool, resume } from './support.js';

const AGENTS = ['Agent #7,speed=1,strength=1,stamina=2', 'Agent #8,speed=2,strength=2,stamina=0'];
const labelsOf = async (request) => (await makePlan(request)).entrants.map(({ label }) => label);

test('a run keeps its request, and a study of it is asked for in the same words', async () => {
  const space = workspace();
  const entrants = ['--entrant', AGENTS[0], '--entrant', 'Bludgeon'];
  const { path } = space.json('run', ...entrants, '--games', '20', '--seed', '4', '--workers', '1');
  const { plan, request } = readManifest(path);
  expect(request).toMatchObject({ entrants: [AGENTS[0], 'Bludgeon'], seed: 4, names: ['Agent #7', 'Bludgeon'] });
  expect((await requestOfPlan(plan, request)).entrants).toEqual([AGENTS[0], 'Bludgeon']);
});

test('a run is asked for again without the files that it named', async () => {
  const space = workspace();
  const roster = space.write('roster.json', JSON.stringify(AGENTS));
  const rules = space.write('rules.yaml', 'bruteForce: { hits: 2 }');
  const { plan, request } = await resolveRequest({ roster, rules: [rules] });
  for (const file of [roster, rules]) rmSync(file);
  const again = await requestOfPlan(plan, request);
  expect(again.set).toEqual(['bruteForce.hits=2']);
  expect(await labelsOf(again)).toEqual(['Agent #7', 'Agent #8']);
});

test('a sample is the same field under another seed', async () => {
  const { plan, request } = await resolveRequest({ sample: 3, seed: 1 });
  const labels = await labelsOf(request);
  expect(await labelsOf({ ...request, seed: 2 })).not.toEqual(labels);
  expect(await labelsOf({ ...(await requestOfPlan(plan, request)), seed: 2 })).toEqual(labels);
});

test('a request that does not give the plan is not believed', async () => {
  const { plan, request } = await resolveRequest({ entrants: AGENTS });
  const again = await requestOfPlan(plan, { ...request, entrants: AGENTS.toReversed() });
  expect(await labelsOf(again)).toEqual(['Agent #7', 'Agent #8']);
});

test('shards merge whatever requests they keep, and resuming keeps one', async () => {
  const { runs } = workspace();
  const { plan, request } = await resolveRequest({ entrants: AGENTS, games: 30, seed: 1 });
  const kept = [undefined, request, { ...request, games: 30, mode: 'singles' }];
  for (const [place, each] of kept.entries()) {
    await runPlan(withShard(plan, { index: place + 1, of: 3 }), pool(), { data: join(runs, 'shards'), request: each });
  }
  const merged = await mergeShards(wholeSetIn([join(runs, 'shards')]), { data: runs });
  editManifest(merged, (manifest) => Object.assign(manifest, { status: 'interrupted' }));
  await resume(merged.path);
  expect(readManifest(merged.path)).toMatchObject({ status: 'complete', request });
});
