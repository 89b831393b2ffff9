import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { COLUMN_GROUPS } from '../../sim/results/tables.js';
import { withDatabase } from '../../sim/store/database.js';
import { exportTable } from '../../sim/store/export.js';
import { RunWriter } from '../../sim/store/run-writer.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';
import { encodeResult, resultDecoderFor } from '../../workers/queue/protocol.js';
import { workspace } from '../support/cli.js';

/** A toy: a further table with a row for each place on a podium, and a flag beside each seat. */
function podium({ entrants }) {
  const places = ['first', 'second'];
  const holder = (place) => ({
    name: `podium${place}`,
    type: 'uint8',
    codes: entrants.length,
    reader: (source) => (_state, _seat, outcome) => source.lineup[(outcome.top[0] ?? 0) ^ place],
  });
  const columns = [
    { name: 'place', type: places, values: (batch, place) => new Uint8Array(batch.count).fill(place) },
    {
      name: 'who',
      type: entrants.map(({ label }) => label),
      values: (batch, place) => batch.columns[`podium${place}`],
    },
  ];
  return {
    perSeat: [{ name: 'leads', type: 'uint8', kind: 'flag', reader: () => (_state, seat) => +(seat === 0) }],
    further: range(places.length).map(holder),
    relations: { places: () => ({ passes: places.length, columns }) },
    views: { podium: { select: '*', from: 'places' } },
  };
}

const GAMES = 200;
const space = workspace();
const plan = await makePlan({ games: GAMES, seed: 1 });
COLUMN_GROUPS.push(podium);
afterAll(() => COLUMN_GROUPS.pop());
const batch = playBatch(await compilePlan(plan), 0, GAMES);
const writer = RunWriter.create(space.runs, plan, { workers: 1 });
writer.append(batch);
const run = writer.finish('complete');

test('a group added to the list is recorded, stored, and open to SQL', async () => {
  const [compared, flags] = await withDatabase([run], async (database) => [
    await database.rows(`SELECT place, result, count(*) AS games FROM podium JOIN seats USING (run, game)
      JOIN games USING (run, game) WHERE who = entrant AND outcome = 'decided' GROUP BY ALL ORDER BY place`),
    await database.rows('SELECT DISTINCT seat, leads FROM seats ORDER BY seat'),
  ]);
  const games = batch.columns.result_0.filter((result) => result < 2).length;
  expect(games).toBeGreaterThan(GAMES / 2);
  expect(compared).toEqual([
    { place: 'first', result: 'win', games },
    { place: 'second', result: 'loss', games },
  ]);
  expect(flags).toEqual([
    { seat: 0, leads: true },
    { seat: 1, leads: false },
  ]);
});

test('its table can be exported', async () => {
  const file = join(space.folder, 'podium');
  for (const format of ['arrow', 'parquet', 'csv'])
    expect(await exportTable(run, 'podium', format, file)).toBe(2 * GAMES);
  expect(readFileSync(file, 'utf8')).toMatch(/game,place,who\r?\n0,first,/);
});

test('its columns cross the queue, which checks their codes', async () => {
  const sent = async (batch) => resultDecoderFor(plan)(await encodeResult({ batch, milliseconds: 1 }), batch);
  expect((await sent(batch)).batch).toEqual(batch);
  const columns = { ...batch.columns, podium1: new Uint8Array(GAMES).fill(plan.entrants.length) };
  await expect(sent({ ...batch, columns })).rejects.toThrow('podium1 has an impossible value');
});
