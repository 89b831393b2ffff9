import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRecording } from '../../sim/plan/recording.js';
import { reportOf, tallyRun } from '../../sim/reports/report.js';
import { summariseRuns } from '../../sim/runs/run-list.js';
import { removeRuns } from '../../sim/store/remove-run.js';
import { findRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { doomed, figures, planOf, resume, store, storedRows, trueRows } from './support.js';

const RUN = 'run --games 10000 --seed 1 --strategy steady --workers 1'.split(' ');
const plan = withRecording(await planOf({ games: 10_000 }));
const rows = await trueRows(plan);
const unbroken = await store(plan, [plan.games]);

/** Checks that the one run in a folder is readable and marked incomplete, and that resuming it leaves no trace. */
async function expectResumable(data) {
  const run = findRun(data);
  expect(summariseRuns(data)).toMatchObject([{ status: 'incomplete', playing: false, plannedGames: plan.games }]);
  expect(reportOf(run, tallyRun(run))).toMatchObject({
    games: run.games,
    complete: false,
    warnings: expect.arrayContaining([expect.stringContaining('incomplete')]),
  });
  const { report, added } = await resume(run.path);
  expect(added).toBe(plan.games - run.games);
  expect(storedRows(run.path)).toBe(rows);
  expect(figures(report)).toEqual(figures(reportOf(unbroken, tallyRun(unbroken))));
  expect(readdirSync(run.path).filter((name) => !name.endsWith('.arrow'))).toEqual(['manifest.json']);
  return run;
}

// The first write is the manifest. After it come a part and the manifest's totals, by turns.
const moments = fc.sample(fc.tuple(fc.integer({ min: 2, max: 11 }), fc.constantFrom(0, 0.5, 1)), {
  numRuns: 3,
  unbiased: true,
});

test.each(moments)('kill -9 in write %d, with %d of its bytes written', async (write, share) => {
  const here = workspace();
  expect(await doomed(here, `SIGKILL:${write}:${share}`, ...RUN).ended).toMatchObject({ signal: 'SIGKILL' });
  const { parts } = await expectResumable(here.runs);
  expect(parts).toHaveLength(Math.floor((write - 1) / 2));
});

test('kill -9 before the first manifest leaves a folder that is listed, hides no run and can be removed', async () => {
  const here = workspace();
  const earlier = await store(plan, [10], { data: here.runs });
  await doomed(here, 'SIGKILL:1:0.5', ...RUN).ended;
  const [remnant] = summariseRuns(here.runs);
  expect(remnant).toMatchObject({
    status: 'damaged',
    problem: expect.stringContaining(`"sim rm ${remnant.run} --data `),
  });
  expect(findRun(here.runs).id).toBe(earlier.id);
  removeRuns(here.runs, [remnant.run]);
  expect(readdirSync(here.runs)).toEqual([earlier.id]);
});

test('a run outlasts renames that fail for a while, as on Windows', async () => {
  const here = workspace();
  expect(await doomed(here, 'held:1:1', ...RUN).ended).toMatchObject({ status: 0, stderr: '' });
  expect(storedRows(findRun(here.runs).path)).toBe(rows);
  expect(await doomed(here, 'held:1:1', 'export', '--out', 'games.csv').ended).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(here.folder).sort()).toEqual(['data', 'games.csv']);
});

test('Ctrl-C, and then kill -9 of the resume', async () => {
  const here = workspace();
  const { status, stdout } = await doomed(here, 'SIGINT:4:1', ...RUN).ended;
  expect([status, stdout]).toEqual([130, expect.stringMatching(/"sim resume \d{8}-\d{6}-\w{4}" finishes it/)]);
  const { id, games } = findRun(here.runs);
  expect(here.sim('replay', '--game', '0').stderr).toContain(`warning: run ${id} is incomplete`);
  expect(await doomed(here, 'SIGKILL:5:0.5', 'resume', '--workers', '1').ended).toMatchObject({ signal: 'SIGKILL' });
  expect((await expectResumable(here.runs)).games).toBeGreaterThan(games);
});

test.each([
  ['a full disk', 'full:6:0.5', 'no space left on device'],
  ['a crashed worker', 'crash:4:1', 'a worker failed'],
])('%s fails with one line that says how to go on', async (_, mishap, cause) => {
  const here = workspace();
  const { status, stderr } = await doomed(here, mishap, ...RUN).ended;
  const { id, games } = await expectResumable(here.runs);
  expect(games).toBeGreaterThan(0);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^error: .*${cause}.*"sim resume ${id}" finishes the run\n$`));
});

test('a run that is still going can be read, but not resumed or removed', async () => {
  const here = workspace();
  const { child, ended } = doomed(here, 'SIGSTOP:3:0', ...RUN);
  try {
    const hasPart = () => existsSync(here.runs) && summariseRuns(here.runs)[0]?.games > 0;
    while (!hasPart() && child.exitCode === null) await sleep(10);
    const { id, path } = findRun(here.runs);
    expect(summariseRuns(here.runs)).toMatchObject([{ status: 'incomplete', playing: true }]);
    await expect(resume(path)).rejects.toThrow(`still being played, by process ${child.pid}`);
    expect(() => removeRuns(here.runs, [id])).toThrow('still being played');
  } finally {
    child.kill('SIGKILL');
    await ended;
  }
  await expectResumable(here.runs);
});
