import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { simulate } from '../support/play.js';
import { exactly } from './exactly.js';
import { noise } from './small-games.js';

const build = ([speed, strength, stamina]) => `speed=${speed},strength=${strength},stamina=${stamina}`;

/** From an independent implementation of the rules. */
const REFERENCE = readFileSync(new URL('../fixtures/optimal.csv', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split(',').map(Number))
  .map((row) => ({ a: build(row), b: build(row.slice(3)), odds: row.slice(6) }));

/** Set SOLVE_ALL=1 to check every row, which takes about half a minute. */
const rows = REFERENCE.filter((_, row) => process.env.SOLVE_ALL || row % 29 === 3);

test.each(rows)('$a against $b agrees with the reference', async ({ a, b, odds }) => {
  // Given the other way round, so that the solver has to swap them.
  const [{ win, draw, loss }] = (await exactly({ entrants: [b, a] })).matchups;
  for (const [end, ours] of [loss, draw, win].entries()) expect(Math.abs(ours - odds[end])).toBeLessThan(1e-6);
});

const SHORT = [
  'timeLimit=12',
  'pin=[{from: 0, need: 5}, {from: 8, need: 9}]',
  'submission=[{from: 0, need: 3}, {from: 15, need: 12}]',
];

test.each([
  { mode: 'singles', set: [], other: 'optimal' },
  { mode: 'singles', set: [...SHORT, 'immediatePin=true'], other: 'optimal' },
  { mode: 'eliminator', set: [...SHORT, 'immediatePin=true', 'followUp.target=3'], other: 'random' },
  { mode: 'cage', set: ['cage.hits=15'], other: 'tactician' },
])('simulated optimal agrees with the exact odds against $other: $mode $set', async ({ mode, set, other }) => {
  const request = { mode, set, entrants: ['Bludgeon,strategy=optimal', `Crazy Joe,strategy=${other}`] };
  const [{ win, draw }] = (await exactly(request)).matchups;
  const [{ wins, draws, games }] = (await simulate({ ...request, games: 150_000 })).entrants;
  expect(Math.abs(wins / games - win)).toBeLessThan(noise(games));
  expect(Math.abs(draws / games - draw)).toBeLessThanOrEqual(4 * Math.sqrt(draw / games));
});

const showingOf = (odds, name) => odds.strategies.find(({ strategy }) => strategy === name);

test('tactician scores at least 49.5% against optimal in mirror singles, averaged over the builds', async () => {
  // In a mirror match only Stamina counts, and 5 − Stamina of the 15 builds have each.
  let total = 0;
  for (let stamina = 0; stamina <= 4; stamina++) {
    const both = build([4 - stamina, 0, stamina]);
    total += (5 - stamina) * showingOf(await exactly({ entrants: [both, both] }), 'tactician').score;
  }
  expect(total / 15).toBeGreaterThanOrEqual(0.495);
});

test.each([
  { mode: 'cage', set: [] },
  { mode: 'eliminator', set: [] },
  { mode: 'singles', set: [...SHORT, 'immediatePin=true'] },
])('tactician gives away less than any habit: $mode $set', async (request) => {
  const { strategies } = await exactly({ ...request, entrants: ['Demon Knight', 'Crazy Joe'] });
  expect(strategies[0].strategy).toBe('tactician');
  expect(strategies[0].givesAway).toBeLessThan(0.01);
});
