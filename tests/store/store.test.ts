import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RecordBatchReader, Table, tableFromIPC } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { tallyRun } from '../../sim/reports/report.js';
import { typeOf } from '../../sim/results/columns.js';
import { readBatches } from '../../sim/store/arrow-read.js';
import { Database } from '../../sim/store/database.js';
import { RunWriter } from '../../sim/store/run-writer.js';
import { findRun, listRuns, openRun } from '../../sim/store/runs.js';
import { playBatch } from '../../workers/play-batch.js';
import { workspace } from '../support/cli.js';
import { compiled } from '../support/play.js';

/** Stores some batches as a run, a part for each. */
function store(plan, batches, { data = workspace().runs, name } = {}) {
  const writer = RunWriter.create(data, plan, { name, workers: 1 });
  for (const batch of batches) {
    writer.append(batch);
    writer.flush();
  }
  return writer.finish('interrupted');
}

async function storedRun(request, options) {
  const ready = await compiled({ games: 600, ...request });
  return store(ready.plan, [playBatch(ready, 0, 200), playBatch(ready, 200, ready.plan.games - 200)], options);
}

async function rows(runs, sql) {
  const database = await Database.open(runs);
  return database.rows(sql).finally(() => database.close());
}

test('a part is an Arrow file that needs nothing of ours to read', async () => {
  const { parts } = await storedRun({});
  const table = tableFromIPC(readFileSync(parts[1].file));
  expect(table.numRows).toBe(400);
  expect(table.get(0).toJSON()).toMatchObject({
    game: 200,
    finish: expect.stringMatching(/pin|submission|time/),
    result_0: expect.any(String),
  });
});

test('a part can be read as a stream, with no need of its footer', async () => {
  const { parts } = await storedRun({});
  const bytes = readFileSync(parts[1].file);
  const reader = RecordBatchReader.from(bytes.subarray(8));
  expect(reader.isStream()).toBe(true);
  expect(new Table(reader.readAll()).toString()).toBe(tableFromIPC(bytes).toString());
});

describe('a column widens rather than wraps', () => {
  test('for a value past its declared range', async () => {
    const run = await storedRun({ mode: 'cage', set: ['cage.hits=700'], games: 210 });
    expect([...readBatches(run)].map(({ columns }) => typeOf(columns.hitsTaken_0))).toEqual(['int16', 'int16']);
    expect(await rows([run], `SELECT min(hitsTaken) > 700 AS past FROM seats WHERE result = 'loss'`)).toEqual([
      { past: true },
    ]);
  });

  test('for negative, huge and fractional values, in whichever part they first appear', async () => {
    const ready = await compiled({ games: 4 });
    const values = [7, -300, 2 ** 40, 0.5];
    const queue = [...values];
    ready.game.measures.attacks.of = () => queue.shift();
    const run = store(
      ready.plan,
      values.map((_, game) => playBatch(ready, game, 1)),
    );
    expect((await rows([run], 'SELECT attacks FROM games ORDER BY game')).map(({ attacks }) => attacks)).toEqual(
      values,
    );
  });

  test('but a measure that is not a number stops the run, naming the game', async () => {
    const ready = await compiled({});
    ready.game.measures.attacks.of = () => NaN;
    expect(() => playBatch(ready, 12, 5)).toThrow('game 12 failed: the measure attacks gave NaN');
  });
});

test('game numbers pass 2^32', async () => {
  const ready = await compiled({ games: 1e12 });
  const shard = { index: 2, of: 3, from: 2 ** 32 - 1, to: 2 ** 33 };
  const run = store({ ...ready.plan, shard }, [playBatch(ready, shard.from, 2)]);
  expect(await rows([run], 'SELECT game FROM games')).toEqual([{ game: 2 ** 32 - 1 }, { game: 2 ** 32 }]);
});

describe('SQL', () => {
  test('keeps labels whole past 255 entrants, and treats them as text', async () => {
    const name = `O'Brien"); DROP TABLE runs; --`;
    const entrants = [`"${name.replaceAll('"', '""')}",spd=30,str=0,sta=0`];
    for (const sample of [254, 255, 300]) {
      const run = await storedRun({ set: ['buildPoints=30'], entrants, sample, games: 700 });
      const found = await rows(
        [run],
        'SELECT entrant FROM (SELECT DISTINCT entrant FROM seats) JOIN entrants USING (entrant) ORDER BY position',
      );
      expect(found.map(({ entrant }) => entrant)).toEqual(run.manifest.plan.entrants.map(({ label }) => label));
      expect(found[0].entrant).toBe(name);
    }
  });

  test('joins runs of different modes, with NULL for what one lacks', async () => {
    const runs = [await storedRun({}), await storedRun({ mode: 'royale' })];
    const sql =
      'SELECT mode, count(*) AS sides, count(choseThrowOut) AS throws, count(opponent) AS opposed FROM seats JOIN runs USING (run) GROUP BY ALL ORDER BY mode';
    expect(await rows(runs, sql)).toEqual([
      { mode: 'royale', sides: 3600, throws: 3600, opposed: 0 },
      { mode: 'singles', sides: 1200, throws: 0, opposed: 1200 },
    ]);
  });

  test('agrees with itself on who won', async () => {
    const run = await storedRun({ mode: 'royale', games: 3000 });
    const sql = `SELECT outcome, count(winner) AS winners, count(*) FILTER (s.entrant = winner AND s.seat = winner_seat) AS agreed, count(*) > 0 AS seen
      FROM games LEFT JOIN (FROM seats WHERE result = 'win') s USING (game) GROUP BY ALL ORDER BY outcome`;
    const [decided, drawn] = await rows([run], sql);
    expect(decided.agreed).toBe(3000 - tallyRun(run).drawn);
    expect(drawn).toEqual({ outcome: 'drawn', winners: 0, agreed: 0, seen: true });
  });
});

describe('finding runs', () => {
  test('by default the latest; else by id, name or the start of an id', async () => {
    const data = workspace().runs;
    const [first, second, third] = [
      await storedRun({}, { data, name: 'a' }),
      await storedRun({}, { data, name: 'a' }),
      await storedRun({}, { data }),
    ];
    expect([undefined, 'a', first.id].map((reference) => findRun(data, reference).id)).toEqual([
      third.id,
      second.id,
      first.id,
    ]);
    expect(() => findRun(data, '2')).toThrow('3 runs start with "2"');
    expect(() => findRun(data, 'zebra crossing')).toThrow('unknown run "zebra crossing"');
  });
});

describe('damage is named', () => {
  test('a truncated part, to reports and to SQL', async () => {
    const run = await storedRun({});
    truncateSync(run.parts[1].file, 2000);
    expect(() => tallyRun(run)).toThrow(`${run.parts[1].file} is damaged (it is cut short`);
    await expect(rows([run], 'SELECT count(*) FROM games')).rejects.toThrow(`${run.parts[1].file} is damaged`);
    await expect(rows([run], 'FROM seats')).rejects.toThrow(`${run.parts[1].file} is damaged`);
  });

  test('a missing part', async () => {
    const run = await storedRun({});
    rmSync(run.parts[0].file);
    expect(() => openRun(run.path)).toThrow('the part for games 0 to 199 is missing');
  });

  test('a broken or newer manifest, which leaves other runs listed', async () => {
    const data = workspace().runs;
    const [broken, newer, sound] = [
      await storedRun({}, { data }),
      await storedRun({}, { data }),
      await storedRun({}, { data }),
    ];
    writeFileSync(join(broken.path, 'manifest.json'), '{"format": 1');
    writeFileSync(join(newer.path, 'manifest.json'), '{"format": 99}');
    const problems = Object.fromEntries(listRuns(data).map(({ id, problem }) => [id, problem]));
    expect(problems).toEqual({
      [broken.id]: expect.stringContaining('manifest.json is damaged'),
      [newer.id]: expect.stringContaining('run format 99, newer than this balancelab reads'),
      [sound.id]: undefined,
    });
  });
});
