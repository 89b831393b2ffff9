import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeRuns } from '../../sim/store/remove-run.js';
import { listRuns } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { contentsOf, planOf, store } from './support.js';

const plan = await planOf({ games: 20 });
const storeIn = ({ runs }, name) => store(plan, [10, 20], { data: runs, name });

test('the command removes the run named, and needs one', async () => {
  const here = workspace();
  const [gone, kept] = [await storeIn(here, 'old'), await storeIn(here)];
  expect(here.refusal('rm')).toContain("missing required argument 'run'");
  expect(here.json('rm', 'old')).toMatchObject({ removed: [{ run: gone.id, kept: [] }] });
  expect(readdirSync(here.runs)).toEqual([kept.id]);
});

test.each([
  ['a missing part', ({ parts }) => rmSync(parts[0].file)],
  ['a broken manifest', ({ path }) => writeFileSync(join(path, 'manifest.json'), '{')],
  ['no manifest', ({ path }) => rmSync(join(path, 'manifest.json'))],
  ['nothing in its folder', ({ path }) => readdirSync(path).map((name) => rmSync(join(path, name)))],
  ['a half-written part', ({ parts }) => writeFileSync(`${parts[0].file}.123.tmp`, 'half')],
])('a run with %s can be removed', async (_, harm) => {
  const here = workspace();
  const run = await storeIn(here);
  harm(run);
  removeRuns(here.runs, [run.id]);
  expect(readdirSync(here.runs)).toEqual([]);
});

test('nothing is removed unless every word names exactly one run', async () => {
  const here = workspace();
  const [{ id }] = [await storeIn(here, 'twin'), await storeIn(here, 'twin')];
  here.write('data/runs/website/manifest.json', '{"name": "my site"}');
  here.write('data/runs/notes/todo.txt', 'balance it');
  const before = contentsOf(here.folder);
  for (const word of ['website', 'notes', '..', '.', '', here.folder, `${id}/..`]) {
    expect(() => removeRuns(here.runs, [id, word])).toThrow('unknown run');
  }
  expect(() => removeRuns(here.runs, ['twin'])).toThrow('2 runs are named "twin"');
  expect(() => removeRuns(here.runs, ['2'])).toThrow('2 runs start with "2"');
  expect(contentsOf(here.folder)).toEqual(before);
});

test('a folder with no manifest is left alone while a run is starting in it, or if it holds anything else', () => {
  const here = workspace();
  here.write('data/runs/20260101-000000-aaaa/lock-00000000-7-00000000', '');
  here.write('data/runs/20260101-000000-bbbb/notes.txt', 'mine');
  expect(listRuns(here.runs)).toEqual([]);
});

test("the user's own files in a run's folder stay, as does whatever a link leads to", async () => {
  const [here, elsewhere] = [workspace(), workspace()];
  const [run, far] = [await storeIn(here), await storeIn(elsewhere)];
  elsewhere.write(`code/${'a'.repeat(64)}.cjs`, 'mine');
  const before = contentsOf(elsewhere.folder);
  writeFileSync(join(run.path, 'notes.txt'), 'keep me');
  mkdirSync(join(run.path, 'charts'));
  symlinkSync(join(elsewhere.folder, 'code'), join(run.path, 'plugins'));
  symlinkSync(far.path, join(here.runs, 'borrowed'));
  expect(removeRuns(here.runs, [run.id, 'borrowed'])).toMatchObject([
    { kept: ['charts', 'notes.txt', 'plugins'] },
    { link: true },
  ]);
  expect(existsSync(join(here.runs, 'borrowed'))).toBe(false);
  expect(contentsOf(elsewhere.folder)).toEqual(before);
});
