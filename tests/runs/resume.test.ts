import { copyFileSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellWord } from '../../sim/base/words.js';
import { withPrecision } from '../../sim/plan/precision.js';
import { withRecording } from '../../sim/plan/recording.js';
import { tallyRun } from '../../sim/reports/report.js';
import { replayGame } from '../../sim/runs/replay.js';
import { runPlan } from '../../sim/runs/run.js';
import { summariseRuns } from '../../sim/runs/run-list.js';
import { bytesPerGame } from '../../sim/store/disk-space.js';
import { exportTable } from '../../sim/store/export.js';
import { Lock } from '../../sim/store/lock.js';
import { checksumOf } from '../../sim/store/parts.js';
import { RunWriter } from '../../sim/store/run-writer.js';
import { findRun, openRun } from '../../sim/store/runs.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';
import { workspace } from '../support/cli.js';
import {
  contentsOf,
  editManifest,
  figures,
  planOf,
  pool,
  resume,
  store,
  storeAs,
  storedRows,
  trueRows,
} from './support.js';

const plan = await planOf();
const rows = await trueRows(plan);
const THIRDS = [300, 600, 900];

function edit(file, change) {
  const bytes = readFileSync(file);
  writeFileSync(file, change(bytes) ?? bytes);
}

const flip = (file, at, bit = 0) => edit(file, (bytes) => void bytes.writeUInt8(bytes.at(at) ^ (1 << bit), at));

test("the checksum is GCM's tag: that of the standard's first test case, for no bytes", () => {
  expect(checksumOf(new Uint8Array())).toBe('58e2fccefa7e3061');
});

describe('damage', () => {
  test('any one flipped bit is found', async () => {
    const run = await store(plan, [50]);
    const [{ file }] = run.parts;
    const places = fc.tuple(fc.nat(readFileSync(file).length - 1), fc.nat(7));
    for (const [at, bit] of fc.sample(places, { numRuns: 200, unbiased: true })) {
      flip(file, at, bit);
      expect(() => tallyRun(run)).toThrow(`${file} is damaged`);
      flip(file, at, bit);
    }
    expect(tallyRun(run).games).toBe(50);
  });

  test('is named by replays and exports, which write nothing', async () => {
    const { folder, runs } = workspace();
    const run = await store(plan, THIRDS, { data: runs });
    flip(run.parts[1].file, 5000);
    const message = `${run.parts[1].file} is damaged (it does not match its checksum); "sim resume ${run.id} --data`;
    await expect(replayGame(run, 400)).rejects.toThrow(message);
    for (const format of ['csv', 'arrow']) {
      await expect(exportTable(run, 'games', format, join(folder, `out.${format}`))).rejects.toThrow(message);
    }
    expect(readdirSync(folder)).toEqual(['data']);
  });

  test.each([
    ['an altered part', ([, { file }]) => flip(file, 5000), 300, 'complete'],
    ['a truncated part', ([{ file }]) => truncateSync(file, 3000), 300, 'damaged'],
    ["another part's contents", ([a, b]) => copyFileSync(a.file, b.file), 300, 'complete'],
    ['a missing last part', ([, , { file }]) => rmSync(file), 300, 'damaged'],
    ['an empty and a missing part', ([a, , c]) => [truncateSync(a.file), rmSync(c.file)], 600, 'damaged'],
    ['the loss of every part', (parts) => parts.map(({ file }) => rmSync(file)), 900, 'damaged'],
  ])('resume mends %s', async (_, harm, games, status) => {
    const data = workspace().runs;
    const run = await store(plan, THIRDS, { data, name: 'hurt' });
    harm(run.parts);
    expect(summariseRuns(data)).toMatchObject([{ name: 'hurt', status }]);
    expect(() => tallyRun(findRun(data, 'hurt'))).toThrow(
      `"sim resume ${run.id} --data ${shellWord(data)}" makes it again`,
    );
    expect(await resume(run.path)).toMatchObject({ added: games, report: { complete: true, games: 900 } });
    expect(storedRows(run.path)).toBe(rows);
  });

  test('a part lost from the middle of a killed run is missed, though no totals were written', async () => {
    const run = await store(plan, [100, 200, 300]);
    editManifest(run, (manifest) => Object.assign(manifest.totals, { games: 0 }));
    rmSync(run.parts[1].file);
    expect(() => openRun(run.path)).toThrow('the part for games 100 to 199 is missing');
  });
});

describe('resume changes nothing', () => {
  test.each([
    ['a newer format', (manifest) => Object.assign(manifest, { format: 2 }), 'newer than this balancelab reads'],
    ['other dice', ({ plan }) => Object.assign(plan.versions, { dice: 0 }), 'the dice went from version 0'],
    ['another game', ({ plan }) => Object.assign(plan.versions, { game: 0 }), 'the game went from version 0'],
    ['another strategy', ({ plan }) => Object.assign(plan.versions.strategies, { steady: 0 }), 'steady went from'],
    ['fewer measures', ({ plan }) => plan.description.seatMeasures.shift(), 'the game has other measures'],
    ['games that replay otherwise', ({ plan }) => Object.assign(plan, { seed: 2 }), /other rows \(in game 0, /],
    ['a manifest that its parts do not fit', ({ plan }) => plan.entrants.pop(), "does not fit its run's manifest"],
  ])('in a run of %s', async (_, change, message) => {
    const run = await storeAs(change, plan, [300, 600]);
    flip(run.parts[1].file, 5000);
    const before = contentsOf(run.path);
    await expect(resume(run.path)).rejects.toThrow(message);
    expect(contentsOf(run.path)).toEqual(before);
  });

  test('in a complete run, or if it is stopped at once', async () => {
    const [whole, half] = [await store(plan, THIRDS), await store(plan, [450])];
    const before = [whole, half].map(({ path }) => contentsOf(path));
    expect(await resume(whole.path)).toMatchObject({ added: 0, report: { games: 900 } });
    expect(await resume(half.path, { signal: AbortSignal.abort() })).toBeUndefined();
    expect([whole, half].map(({ path }) => contentsOf(path))).toEqual(before);
  });
});

test('a replay tells of raised versions, and bears with measures added since', async () => {
  const older = ({ plan }) => [Object.assign(plan.versions, { game: 0 }), plan.description.measures.shift()];
  const run = await storeAs(older, plan, [10]);
  expect(await replayGame(openRun(run.path), 3)).toMatchObject({
    matchesStored: true,
    changes: [expect.stringContaining('the game went from version 0')],
  });
});

describe('one writer at a time', () => {
  test('of two resumes at once, one plays the games', async () => {
    const { path } = await store(plan, [300]);
    const both = await Promise.allSettled([resume(path), resume(path)]);
    const said = both.map(({ value, reason }) => value?.added ?? reason.message);
    expect(said).toEqual([600, expect.toBeOneOf([0, expect.stringContaining('still being played')])]);
    expect(storedRows(path)).toBe(rows);
  });

  test("another machine's lock holds until it has been silent for a minute", async () => {
    const { path } = await store(plan, [300]);
    const lock = join(path, 'lock-00000000-7-00000000');
    writeFileSync(lock, '');
    await expect(resume(path)).rejects.toThrow('process 7 on another machine');
    utimesSync(lock, 0, 0);
    expect(await resume(path)).toMatchObject({ added: 600 });
  });

  test('a writer that was taken for dead writes no more', async () => {
    const writer = RunWriter.create(workspace().runs, plan, { workers: 1 });
    for (const name of readdirSync(writer.path)) utimesSync(join(writer.path, name), 0, 0);
    (await Lock.take(writer.path)).release();
    const batch = playBatch(await compilePlan(plan), 0, 10);
    expect(() => [writer.append(batch), writer.flush()]).toThrow('taken it over');
    writer.abandon();
    expect(openRun(writer.path)).toMatchObject({ games: 0, manifest: { status: 'running' } });
  });

  test('runs started at once get a folder each', async () => {
    const data = workspace().runs;
    const reports = await Promise.all([1, 2, 3].map(() => runPlan(plan, pool(), { data })));
    expect(readdirSync(data).sort()).toEqual(reports.map(({ path }) => basename(path)).sort());
    expect(reports.map(({ path }) => storedRows(path))).toEqual([rows, rows, rows]);
  });
});

test('a run to a precision stops where an unbroken one does, from wherever it is resumed', async () => {
  const entrants = ['speed=4,strength=0,stamina=0', 'speed=0,strength=0,stamina=4'];
  const precise = withPrecision(await planOf({ entrants }), 0.01);
  const unbroken = await runPlan(precise, pool(), { data: workspace().runs });
  expect(unbroken).toMatchObject({ complete: true, plannedGames: unbroken.games, precision: 0.01, warnings: [] });
  expect(unbroken.games).toBeLessThan(precise.games);
  for (const games of [2501, unbroken.games]) {
    const { path } = await store(withRecording(precise), [games]);
    expect(figures((await resume(path)).report)).toEqual(figures(unbroken));
    expect(storedRows(path)).toBe(storedRows(unbroken.path));
  }
});

test('a run that cannot fit the disk is warned of before any game is played', async () => {
  const { parts } = await store(await planOf({ games: 20_000 }), [20_000]);
  expect(readFileSync(parts[0].file).length / 20_000).toBeCloseTo(bytesPerGame(plan), 0);
  const warningsOf = async (games) => {
    const warnings = [];
    const options = { data: workspace().runs, signal: AbortSignal.abort(), onWarning: (text) => warnings.push(text) };
    await runPlan({ ...plan, games }, pool(), options);
    return warnings;
  };
  expect(await warningsOf(1e15)).toEqual([expect.stringMatching(/needs about [\d.]+ PB, but the disk has /)]);
  expect(await warningsOf(1000)).toEqual([]);
});
