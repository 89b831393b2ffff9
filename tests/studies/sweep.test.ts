import { expect, test } from 'vitest';
import { scoreInterval, zFor } from '../../sim/stats/intervals.js';
import { gridOf } from '../../sim/studies/sweep/grid.js';
import { SWEEP } from '../../sim/studies/sweep/sweep.js';
import { parseValues } from '../../sim/studies/values.js';
import { covers, highRoll, highRollOdds, printed, refusal, study } from './support.js';

const game = highRoll({
  strategies: {
    plain: { description: 'Any.', parameters: { nerve: { default: 1, min: 0, max: 9 } }, choose: () => 0 },
  },
});

const near = ({ score, games }, exact) =>
  covers(scoreInterval({ count: games, sum: score * games, squares: score * games }, zFor(0.999)), exact);

test.each([
  ['1..4', [1, 2, 3, 4]],
  ['-2..7:4', [-2, 2, 6]],
  ['0..0.3:0.1', [0, 0.1, 0.2, 0.3]],
  ['1, 5..6, 9', [1, 5, 6, 9]],
  ['true,false', [true, false]],
  ['hit,"a,b",[1,2]', ['hit', 'a,b', [1, 2]]],
])('the values %s', (text, values) => {
  expect(parseValues(text, '--vary')).toEqual(values);
});

test('a rules key gives the exact odds at each value, and the extremes of the gap', async () => {
  const result = await study(SWEEP, { game, games: 1500 }, { vary: ['perMight=0..2'] });
  const { cells, extremes, show } = result;
  expect(cells.map(({ values }) => values)).toEqual([[0], [1], [2]]);
  const exact = [0, 1, 2].map((each) => highRollOdds([2 * each, each, 0]));
  cells.forEach(({ entrants, gap }, cell) => {
    expect(entrants.map((entrant, place) => near(entrant, exact[cell][place]))).toEqual([true, true, true]);
    expect(covers(gap, exact[cell][0] - exact[cell][2])).toBe(true);
  });
  expect([show, extremes]).toMatchObject([
    'gap',
    { lowest: { values: [0] }, highest: { values: [2] }, significant: true },
  ]);
  expect(covers(extremes.highest, exact[2][0] - exact[2][2])).toBe(true);
  expect(printed(SWEEP, result)).toMatch(/Might0 Luck2 .* ██..▁▁ /);
});

test('a stat is paid for by another, and its owner plays against the rest', async () => {
  const entrants = ['Hero,might=2,luck=0', 'Might1 Luck1', 'Might0 Luck2'];
  const result = await study(SWEEP, { game, entrants, games: 900 }, { vary: ['might=0..2'], pay: ['luck'] });
  expect(result).toMatchObject({ show: 'entrants.Hero', against: entrants.slice(1) });
  result.cells.forEach(({ entrants: [hero] }, might) => {
    expect(hero).toMatchObject({ label: 'Hero', build: `Might${might} Luck${2 - might}`, games: 900 });
    expect(near(hero, highRollOdds([might, 1, 0])[0])).toBe(true);
  });
  // The best cell was picked for its luck too, so its figure is from other games.
  expect(result.extremes.highest.value).not.toBe(result.cells[2].entrants[0].score);
});

test('two stats give every build once, and the illegal cells are listed', async () => {
  const { cells, skipped } = await gridOf({ seed: 1 }, ['speed=0..4', 'str=0..4'], ['stamina']);
  const [{ plan }] = cells;
  expect(cells.map((cell) => cell.plan.entrants[0].build).sort()).toEqual(
    plan.entrants
      .slice(1)
      .map(({ build }) => build)
      .sort(),
  );
  expect(skipped.map(({ values: [speed, strength] }) => speed + strength > 4)).toEqual(Array(10).fill(true));
});

test("a strategy's parameter is varied for one side only", async () => {
  const { cells } = await gridOf(
    { seed: 1, entrants: ['Bludgeon'], against: ['Crazy Joe'] },
    ['mcts.playouts=5,50'],
    [],
  );
  expect(cells.map(({ plan }) => plan.entrants.map(({ strategy }) => strategy))).toEqual([
    ['mcts:playouts=5', 'tactician'],
    ['mcts:playouts=50', 'tactician'],
  ]);
});

test('a default field follows the rules', async () => {
  const { cells } = await study(SWEEP, { game, games: 60 }, { vary: ['points=2..4'] });
  expect(cells.map(({ entrants }) => entrants.length)).toEqual([3, 4, 5]);
});

test('what changes nothing is said to, and a measure can be the headline', async () => {
  const sweep = (vary, show) => study(SWEEP, { game, games: 300 }, { vary, show });
  expect(await sweep(['plain.nerve=1,2'], undefined)).toMatchObject({
    verdict: expect.stringContaining('the same in every cell'),
  });
  const result = await sweep(['perLuck=0,3', 'unused=1,2'], 'total');
  const { cells, extremes } = result;
  const [first, , , last] = cells.map(({ figures }) => figures['fieldMeasures.total'].value);
  expect([last - first, extremes.significant]).toEqual([expect.closeTo(3), true]);
  expect(printed(SWEEP, result)).toMatch(new RegExp(`\\n +3 +${last.toFixed(2)} ██ +${last.toFixed(2)} ██\\n`));
});

test('every cell reaches a precision', async () => {
  const { cells } = await study(SWEEP, { game }, { vary: ['perMight=0,6'], precision: 0.015 });
  for (const { low, high } of cells.flatMap(({ entrants }) => entrants)) expect(high - low).toBeLessThanOrEqual(0.03);
  expect(cells[1].games).toBeLessThan(cells[0].games);
});

test.each([
  [[], {}, /say what to sweep/],
  [['perMight=5..1'], {}, /the range 5\.\.1 is empty/],
  [['perMight='], {}, /there are no values/],
  [['perMight'], {}, /write it as KEY=VALUES/],
  [['perMight=3'], {}, /at least two values/],
  [['perMight=1,2,1'], {}, /1 is given twice/],
  [['perMight=0..1:0'], {}, /step must be more than 0/],
  [['perMight=0.5..2'], {}, /needs a step/],
  [['perMight=1..x'], {}, /write a range as/],
  [['perMight=1..99999999999999999999'], {}, /too many values/],
  [['perMight=1..21', 'perLuck=1..20'], {}, /420 cells are too many; the most is 400/],
  [['perMight=1,2', 'perLuck=1,2', 'unused=1,2'], {}, /one key or two/],
  [['perMight=1,2', 'perMight=3,4'], {}, /varied twice/],
  [['perMigth=1,2'], {}, /unknown rules key, stat or strategy parameter "perMigth"; did you mean "perMight"/],
  [['nerve=1,2'], {}, /choose from plain.nerve$/],
  [['plain.nerve=9,10'], {}, /with plain.nerve=10, .*from 0 to 9/],
  [['swap=true,7'], {}, /with swap=7, /],
  [['might=0..2'], {}, /name it with --pay: luck/],
  [['might=0..2'], { pay: ['might'] }, /cannot pay/],
  [['might=0..3'], { pay: ['luck'] }, /with might=3, .*luck must be from 0 to 4, not -1/],
  [['perMight=1,2'], { pay: ['luck'] }, /--pay is for a sweep of a stat/],
  [['perMight=1,2'], { show: 'totl' }, /--show: unknown figure "totl"; did you mean "total"/],
])('--vary %j with %j is refused', async (vary, options, message) => {
  await expect(refusal(SWEEP, { game }, { vary, ...options })).rejects.toThrow(message);
});

test('values that the request itself rules out are refused', async () => {
  const entrants = Array(3).fill('Might1 Luck1');
  await expect(refusal(SWEEP, { game, entrants }, { vary: ['points=2,3'] })).rejects.toThrow(
    /with points=3, .*exactly 3/,
  );
  await expect(refusal(SWEEP, { game, set: ['unused=1'] }, { vary: ['unused=2,3'] })).rejects.toThrow(/no effect/);
  const flyer = { entrants: ['Bludgeon,strategy=flyer'] };
  await expect(refusal(SWEEP, flyer, { vary: ['mcts.playouts=1,2'] })).rejects.toThrow(/plays flyer, not mcts/);
});
