import { afterAll, beforeAll, expect, test } from 'vitest';
import { examplesFor } from '../../dashboard/browser/views/sql-examples.js';
import { withRecording } from '../../sim/plan/recording.js';
import { withDatabase } from '../../sim/store/database.js';
import { type Served, serve } from '../dashboard/served.js';
import { planOf, store } from '../runs/support.js';
import { workspace } from '../support/cli.js';

const GAMES = 50_000;
const space = workspace();
const plan = withRecording(await planOf({ games: GAMES }));
const run = await store(plan, [10_000, GAMES], { data: space.runs });

let server: Served;
beforeAll(async () => {
  server = await serve(space);
});
afterAll(() => server.stop());

// A scan has to be long enough for the collector to run during it, and each query gets a fresh process.
test.each(examplesFor(plan.description))(
  'the example "%s" answers again and again on a run of real size',
  async (_, sql) => {
    for (let time = 0; time < 3; time++) {
      const { status, body } = await server.post('query', { sql });
      expect(status, body.error).toBe(200);
      expect(body.rows.length).toBeGreaterThan(1);
    }
  },
);

test('an answer that is left half read holds up neither the next query nor the closing', async () => {
  const counted = await withDatabase([run], async (database) => {
    for await (const _ of (await database.query('FROM seats')).chunks) break;
    return database.rows('SELECT count(*) AS games FROM games');
  });
  expect(counted).toEqual([{ games: GAMES }]);
});

test('the terminal shows the digits that a number has, and no others', () => {
  const shown = {
    '1234567.5': '1234567.5',
    '123456789.25::DOUBLE': '123456789.25',
    '0.99999999::DOUBLE': '0.99999999',
    '9007199254740993': '9007199254740993',
    '123456789012345678.5': '123456789012345678.5',
    'pow(2, 60)': '1.152921504606847e+18',
    'chr(27)': '\\u001b',
  };
  const row = space
    .text('query', `SELECT ${Object.keys(shown).join(', ')}`)
    .trim()
    .split('\n')
    .at(-1);
  expect(row.trim().split(/ +/)).toEqual(Object.values(shown));
});
