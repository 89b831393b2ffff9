// A measure may have no value in some games.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { holdInThread } from '../../sim/plugins/load.js';
import { playBatch } from '../../workers/play-batch.js';
import { encodeResult, resultDecoderFor } from '../../workers/queue/protocol.js';
import { runsOf } from '../planted/support.js';
import { workspace } from '../support/cli.js';
import { compiled } from '../support/play.js';

// A die is rolled. Seat 0 wins on a 5 or 6, so the faces that it wins with average 5.5, in a third of the games.
const DIE = {
  start: () => ({ face: 0 }),
  step(state, table) {
    state.face = table.roll(6);
    return { top: [state.face > 4 ? 0 : 1] };
  },
  measures: { high: ({ face }) => (face > 4 ? face : undefined) },
  seatMeasures: { wonWith: ({ face }, seat) => (face > 4 === (seat === 0) ? face : null) },
};
const SOURCE = `export default { start: ${DIE.start}, ${DIE.step},
  measures: { high: ${DIE.measures.high} }, seatMeasures: { wonWith: ${DIE.seatMeasures.wonWith} } };`;

test('its mean is over those that have one, and its interval covers the truth 19 times in 20', async () => {
  const run = await runsOf(DIE, { games: 300 });
  const results = Array.from({ length: 400 }, (_, number) => run(number));
  const covering = (means, truth) => means.filter(({ low, high }) => low <= truth && truth <= high).length / 400;
  const [perGame, perSide] = [
    results.map((each) => each.measures.high),
    results.map((each) => each.fieldMeasures.wonWith),
  ];
  expect(covering(perGame, 5.5)).toBeCloseTo(0.95, 1.2);
  expect(covering(perSide, 3.5)).toBeCloseTo(0.95, 1.2);
  const [{ measures, fieldMeasures, seats, entrants }] = results;
  expect(measures.high).toMatchObject({ count: seats[0].wins, of: 300 });
  expect(fieldMeasures.wonWith).toMatchObject({ count: 300, of: 600 });
  expect(entrants[0].measures.wonWith).toMatchObject({ count: entrants[0].wins, of: 300 });
});

test('with three sides, those with no value do not count towards the interval', async () => {
  // Two sides of three have the game's face and the third has nothing, so a side's mean is known as well as the game's.
  const seatMeasures = { shared: ({ face }, seat) => (seat < 2 ? face : undefined) };
  const game = { ...DIE, seats: 3, measures: { face: ({ face }) => face }, seatMeasures };
  const { measures, fieldMeasures } = (await runsOf(game, { games: 500 }))();
  expect(fieldMeasures.shared.low).toBeCloseTo(measures.face.low, 9);
  expect(measures.face).not.toHaveProperty('count');
});

test('it is NULL in SQL and in an export, and replays as stored', () => {
  const space = workspace();
  space.write('die.js', SOURCE);
  const { seats } = space.json('run', 'die.js', '--games', '5000', '--seed', '1');
  const wins = seats[0].wins;
  expect(space.text('report')).toMatch(
    new RegExp(`High +5\\.\\d+ ± \\S+ +per game, in the ${wins.toLocaleString('en')} of 5,000 with a value`),
  );
  const sql = `SELECT count(high) AS high, min(high) AS least,
    (SELECT count(*) FROM seats WHERE (wonWith IS NULL) = (result = 'loss')) AS agreed FROM games`;
  expect(space.json('query', sql)).toEqual([{ high: wins, least: 5, agreed: 10_000 }]);
  space.text('export', '--out', 'games.csv');
  const [head, ...rows] = readFileSync(join(space.folder, 'games.csv'), 'utf8').trim().split('\n');
  const blanks = rows.filter((row) => row.split(',')[head.split(',').indexOf('high')] === '');
  expect(blanks).toHaveLength(5000 - wins);
  const replay = space.text('replay', '--game', blanks[0].split(',')[0]);
  expect(replay).toMatch(/High: none\nWon with: none, [1-4]\n[\s\S]*It ends exactly as stored/);
});

test('it comes back from a queue', async () => {
  const ready = await compiled({ game: holdInThread(DIE) });
  const batch = playBatch(ready, 0, 20);
  const payload = await encodeResult({ batch, milliseconds: 1 });
  expect(batch.columns.high).toContainEqual(NaN);
  expect((await resultDecoderFor(ready.plan)(payload, batch)).batch).toEqual(batch);
});

test('one that never has a value is warned of', async () => {
  const { warnings, measures } = (await runsOf({ ...DIE, measures: { typo: ({ fase }) => fase } }, { games: 50 }))();
  expect(warnings).toEqual(['The measure typo had no value in any game: check what it reads.']);
  expect(measures.typo).toEqual({ mean: null, low: null, high: null, count: 0, of: 50 });
});

test.each([
  [{ length: 'high' }, 'the measure high gave undefined, but the "length" needs a value in every game'],
  [{ seatMeasures: { led: { flag: true, of: () => null } } }, 'gave null, but a flag needs a value in every game'],
  [{ measures: { share: () => 0 / 0 } }, 'the measure share gave NaN, which is not a number'],
])('but some must have one: %j', async (parts, message) => {
  expect(await runsOf({ ...DIE, ...parts }, { games: 50 })).toThrow(message);
});
