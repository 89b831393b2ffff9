// Series and counts are the same however a run is played, and SQL has what the report has.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { FROZEN_RUNS } from '../../scripts/frozen-figures.js';
import { withShard } from '../../sim/plan/schedule.js';
import { balanceOf } from '../../sim/reports/balance.js';
import { type Report, reportOf, tallyRun } from '../../sim/reports/report.js';
import { sliceOf } from '../../sim/reports/stopping.js';
import { joinBatches } from '../../sim/results/columns.js';
import { mergeShards, wholeSetIn } from '../../sim/runs/merge.js';
import { readBatches } from '../../sim/store/arrow-read.js';
import { findRun, openRun } from '../../sim/store/runs.js';
import { Audit } from '../../workers/audit.js';
import { playerOf } from '../../workers/plan-player.js';
import { encodeResult, resultDecoderFor } from '../../workers/queue/protocol.js';
import { resume, store } from '../runs/support.js';
import { workspace } from '../support/cli.js';
import { batchOf, planOf, walk } from './support.js';

const recordedIn = (path) => joinBatches([...readBatches(openRun(path))]).recorded;
const plan = await planOf('wrestlefest', { games: 2520, strategies: ['steady'] });
const whole = (await playerOf(plan)).play(0, plan.games, 'none');

test('they survive a resume from within the sample', async () => {
  const { path } = await store(plan, [300, 700]);
  const { report } = await resume(path);
  expect(whole.recorded).toHaveLength(1050);
  expect(recordedIn(path)).toEqual(whole.recorded);
  expect(report.unfolding.sentence).toBe(
    'From a sample: the first 1,050 of the 2,520 bouts, which are seated as evenly as the rest.',
  );
});

test('a run whose game now has other series is not resumed', async () => {
  const series = plan.description.series.map((each) => ({ ...each, name: 'bruises' }));
  const { path } = await store({ ...plan, description: { ...plan.description, series } }, [100]);
  await expect(resume(path)).rejects.toThrow('the game has other series');
});

describe('shards', () => {
  const stored = (each, index) => {
    const shard = withShard(each, { index, of: 6 });
    return store(shard, [shard.shard.to]);
  };
  const merged = async (runs) => mergeShards(wholeSetIn(runs.map(({ path }) => path)), { data: workspace().runs });

  test('each say what they hold, and merge into the whole sample, unless one recorded nothing', async () => {
    const shards = await Promise.all([1, 2, 3, 4, 5, 6].map((index) => stored(plan, index)));
    const [second, last] = [shards[1], shards[5]].map((run) => reportOf(run, tallyRun(run)).unfolding.sentence);
    expect(second).toBe('From all 420 bouts.');
    expect(last).toContain("recorded in the whole run's first 1,050 bouts, and none of those is among these");
    expect(recordedIn((await merged(shards)).path)).toEqual(whole.recorded);

    const { series: _series, clock: _clock, ...description } = plan.description;
    const older = await stored({ ...plan, description, recorded: undefined }, 2);
    const mixed = await merged(shards.with(1, older));
    expect([mixed.games, recordedIn(mixed.path)]).toEqual([2520, undefined]);
    expect(mixed.unfolding.sentence).toContain('This run has no series');
  });
});

test('a batch that is cut, or filtered, keeps the records of its own games', async () => {
  const pieces = [0, 1000, 2200].map((from, place, all) => sliceOf(whole, from, all[place + 1] ?? plan.games));
  expect(joinBatches(pieces)).toEqual(whole);
  const run = await store(plan, [plan.games]);
  const { unfolding } = balanceOf(run, { opponent: plan.entrants[3].label });
  const { entrant_0, entrant_1, result_0, hitsTaken_0, hitsTaken_1 } = whole.columns;
  const rows = whole.recorded.map(({ game }) => game).filter((row) => entrant_0[row] === 3 || entrant_1[row] === 3);
  const winners = rows
    .flatMap((row) => [[hitsTaken_1[row]], [hitsTaken_0[row]], []][result_0[row]])
    .sort((a, b) => a - b);
  expect(unfolding.sentence).toBe('From a sample: the 140 of these 336 bouts that are numbered below 1,050.');
  expect(unfolding.series[0].lines[0].atEnd).toMatchObject({
    count: winners.length,
    median: winners[Math.ceil(winners.length / 2) - 1],
  });
});

test('they come back from a queue, which must not lose or alter them', async () => {
  const batch = sliceOf(whole, 1040, 1060);
  const sent = async (changes) =>
    resultDecoderFor(plan)(await encodeResult({ batch: { ...batch, ...changes }, milliseconds: 1 }), batch);
  expect((await sent({})).batch).toEqual(batch);
  const [first, ...rest] = batch.recorded;
  const faults = [
    { tracks: first.tracks.slice(1) },
    { clock: first.clock.toReversed() },
    { counts: [['a', 'b', 2, 1, 1]] },
  ];
  for (const recorded of [undefined, rest, ...faults.map((fault) => [{ ...first, ...fault }, ...rest])])
    await expect(sent({ recorded })).rejects.toThrow('their series or counts are missing or impossible');
});

test('a series that reads more than the state is not reproducible', async () => {
  let calls = 0;
  const game = walk(2, { series: { calls: () => calls++ } });
  const audit = new Audit([{ file: 'walk.ts', hash: '' }]);
  await expect(audit.compare(await batchOf(game, { games: 1 }), batchOf(game, { games: 1 }))).rejects.toThrow(
    'game 0 was played twice with the same dice, and its series differed',
  );
});

describe('on the command line', () => {
  const space = workspace();
  const NAME = "=1+1 'é' <b>";
  let report: Report;
  beforeAll(() => {
    space.write(
      'rolls.js',
      `export default { seats: 3, start: () => ({ totals: [0, 0, 0], rounds: 0 }),
        step(state, table) {
          for (const seat of [0, 1, 2]) {
            const amount = table.roll(6);
            state.totals[seat] += amount;
            table.count?.('pips', amount === 6 ? ${JSON.stringify(NAME)} : 'low', { seat, amount });
          }
          if (++state.rounds === 4) return { top: [state.totals.indexOf(Math.max(...state.totals))] };
        },
        series: { late: ({ rounds }) => (rounds > 2 ? rounds : null) },
        seatSeries: { total: { standing: 'highest', of: ({ totals }, seat) => totals[seat] } },
        seatMeasures: { total: ({ totals }, seat) => totals[seat] } };`,
    );
    report = space.json('run', 'rolls.js', '--games', '2500', '--seed', '1', '--workers', '1');
  });

  test('any number of workers gives the same', () => {
    const other = space.json('run', 'rolls.js', '--games', '2500', '--seed', '1', '--workers', '3');
    expect(recordedIn(other.path)).toEqual(recordedIn(report.path));
    expect(other.unfolding).toEqual(report.unfolding);
  });

  test('SQL agrees with the measures and with the report', () => {
    const sql = `SELECT (SELECT recorded FROM runs) AS recorded, (SELECT count(*) FROM series) AS points,
      (SELECT count(value) FROM series WHERE series = 'late' AND seat IS NULL AND result IS NULL) AS late,
      (SELECT count(*) FROM series JOIN seats USING (run, game, seat, entrant, result) WHERE final AND value = total) AS agreed,
      (SELECT quantile_disc(value, 0.9) FROM series WHERE result = 'win' AND clock = 2) AS p90,
      (SELECT sum(amount) / 1002 FROM counts WHERE name <> 'low') AS sixes`;
    const { series, counts } = report.unfolding;
    expect(space.json('query', sql)).toEqual([
      {
        recorded: 1002,
        points: 1002 * 4 * 5,
        late: 1002 * 2,
        agreed: 1002 * 3,
        p90: series[1].lines[0].spreads[2].p90,
        sixes: expect.closeTo(counts[0].rows[1].amount.mean, 9),
      },
    ]);
  });

  test('the report prints them, and an export keeps a name as text', () => {
    const text = space.text('report').replace(/\s+/g, ' ');
    const { sentence, series, counts } = report.unfolding;
    for (const each of [{ sentence }, ...series, ...counts]) expect(text).toContain(each.sentence);
    expect(text).toContain(NAME);
    expect(space.text('export', '--rows', 'series', '--out', 'series.arrow')).toContain('20,040 rows');
    space.text('export', '--rows', 'counts', '--out', 'counts.csv');
    const csv = readFileSync(join(space.folder, 'counts.csv'), 'utf8');
    expect(csv).toMatch(/^game,counter,name,seat,entrant,result,times,amount\n/);
    expect([csv.includes(`'${NAME}`), csv.includes(',=1')]).toEqual([true, false]);
  });

  test('a released run says that it has none', () => {
    const { id, path } = findRun(join(FROZEN_RUNS, 'format-1'), 'singles');
    cpSync(path, join(space.runs, id), { recursive: true });
    const cause = 'it was made before balancelab recorded them';
    expect(space.text('report', id)).toContain(`This run has no series or counts: ${cause}`);
    expect(space.refusal('query', 'FROM series', '--run', id)).toContain(`run ${id} has no series: ${cause}`);
    expect(space.refusal('export', id, '--rows', 'counts', '--out', 'x.csv')).toContain(`has no counts: ${cause}`);
    const both = ['--run', id, '--run', report.run];
    expect(space.json('query', 'SELECT DISTINCT run FROM series', ...both)).toEqual([{ run: report.run }]);
  });
});
