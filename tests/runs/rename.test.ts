import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellWord } from '../../sim/base/words.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { Lock } from '../../sim/store/lock.js';
import { readManifest } from '../../sim/store/manifest.js';
import { renameRun } from '../../sim/store/rename-run.js';
import { findRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { contentsOf, editManifest, planOf, store } from './support.js';

const plan = await planOf({ games: 20 });

test('renaming changes the name and nothing else, not even a key that it does not know', async () => {
  const here = workspace();
  const run = await store(plan, [20], { data: here.runs, name: 'old' });
  const manifest = editManifest(run, (edited) => Object.assign(edited, { later: [1] }));
  const files = readdirSync(run.path);
  expect(here.json('rename', 'old', ' new ')).toEqual({ run: run.id, name: 'new', was: 'old' });
  expect(findRun(here.runs, 'new').manifest).toEqual({ ...manifest, name: 'new' });
  expect(here.text('rename', 'new', '')).toBe(`Run ${run.id} has no name.\n`);
  expect(readManifest(run.path)).not.toHaveProperty('name');
  expect(readdirSync(run.path)).toEqual(files);
});

test('a shared name, a bad name, a run being written and a link are refused, and nothing changes', async () => {
  const [here, there] = [workspace(), workspace()];
  const twin = () => store(plan, [20], { data: here.runs, name: 'twin' });
  const [run, other, far] = [await twin(), await twin(), await store(plan, [20], { data: there.runs })];
  const before = [here.runs, there.runs].map(contentsOf);
  expect(here.refusal('rename', 'twin', 'one')).toContain('2 runs are named "twin"');
  await expect(renameRun(run, 'a\u001b[2J')).rejects.toThrow('control characters');
  await expect(renameRun(run, other.id)).rejects.toThrow('taken for the id');
  const lock = await Lock.take(run.path);
  await expect(renameRun(run, 'one')).rejects.toThrow('still being played');
  lock.release();
  const link = join(there.folder, far.id);
  symlinkSync(far.path, link, 'junction');
  await expect(renameRun({ id: far.id, path: link }, 'one')).rejects.toThrow('is a link');
  expect([here.runs, there.runs].map(contentsOf)).toEqual(before);
});

test('the note on an incomplete run names that run and its folder, and on a page names no command', async () => {
  const here = workspace();
  const data = join(here.folder, 'else where');
  const run = await store(plan, [10], { data });
  await store(plan, [10], { data });
  const { stderr } = here.sim('query', 'SELECT 1', '--run', run.id, '--data', data);
  expect(stderr).toMatch(new RegExp(`"sim resume ${run.id} --data .*else where"" finishes it`));
  expect(here.refusal('rm', '2', '--data', data)).toContain(`"sim runs --data ${shellWord(data)}"`);
  expect(balanceOf(run).warnings[0]).toBe(
    'This run is incomplete: it has 10 bouts of 20 bouts. Resuming it plays the rest.',
  );
});
