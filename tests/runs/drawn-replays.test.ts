// What a replay gives a page to draw, and what the page offers and calls things.
import { expect, test } from 'vitest';
import type { Board } from '../../sim/api/contract.js';
import { pickOne, shuffle } from '../../sim/api/dice.js';
import { parseGameNumber } from '../../sim/base/numbers.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { filtersFor } from '../../sim/reports/game-filters.js';
import { fullBuild, namesIn, withBuild } from '../../sim/reports/shown-names.js';
import { narrate } from '../../sim/runs/replay.js';

const planOf = (request) => makePlan({ seed: 1, ...request });
const ownGame = async (game) => planOf({ game: await holdInThread(game) });

test('the tray after each line holds the dice that the line tells of', async () => {
  const plan = await planOf({ game: 'slaughterbowl', strategies: ['random'], set: ['roundsPerHalf=4'] });
  const { lines } = await narrate(plan, 0, undefined, 'own');
  const checked = { shifts: 0, rolls: 0, shuffles: 0, floors: 0 };
  let board: Board;
  const pieceAt = (column, row) => board.grid[row - 1]['abcdef'.indexOf(column)];
  for (const { text, ...line } of lines) {
    board = line.board ?? board;
    for (const [, column, row, face] of text.matchAll(/shifts .* at (\w)(\d) to (\d)/g)) {
      expect(pieceAt(column, row).face).toBe(+face);
      checked.shifts++;
    }
    for (const [, colour, face, column, row] of text.includes('afresh')
      ? text.matchAll(/(\w+) (\d) at (\w)(\d)/g)
      : []) {
      expect(pieceAt(column, row)).toMatchObject({ colour: colour.toLowerCase(), face: +face });
      checked.rolls++;
    }
    const pieces = board.grid.flat().filter(Boolean);
    if (text.includes('shuffled')) {
      expect([pieces, line.lots.length]).toEqual([[], line.dice.length]);
      checked.shuffles++;
      continue;
    }
    const red = pieces.reduce((sum, { colour, face }) => sum + (colour === 'red' ? face : 0), 0);
    expect(board.facts.Red).toBe(red < 10 ? `${red}, counts as 10` : red);
    checked.floors += +(red < 10);
  }
  expect(Math.min(...Object.values(checked))).toBeGreaterThan(0);
  expect((await narrate(plan, 0)).lines).toEqual(lines.map(({ board: _board, ...line }) => line));
});

test("a designer's shuffles and picks are told from dice, and a board that cannot be drawn says why", async () => {
  const step = (_state, table) => {
    shuffle(table, [1, 2, 3, 4]);
    table.roll(6);
    pickOne(table, ['a', 'b']);
    return { top: [0] };
  };
  const { lines } = await narrate(await ownGame({ start: () => ({}), step }), 0);
  expect(lines.map(({ dice, lots = [] }) => [dice.length, lots.length])).toEqual([
    [3, 3],
    [1, 0],
    [1, 1],
  ]);
  const boardToShow = () => ({ grid: [[{ face: 1, colour: 'mauve' }]] });
  const { failure } = await narrate(await ownGame({ start: () => ({}), step, boardToShow }), 0, undefined, 'own');
  expect(failure).toContain('board.grid.0.0.colour cannot be shown');
});

test('a bout in a season is billed with the fighters and the title that its result names', async () => {
  const { lines, innerGames } = await narrate(await planOf({ mode: 'season', strategies: ['random'] }), 0);
  const bouts = lines.filter(({ inner }) => inner !== undefined);
  expect(bouts.length).toBeGreaterThan(20);
  for (const { text, inner } of bouts) {
    const [, stake, fighter] = /^(.+?), (?:a draw between )?(.+?\))/.exec(text);
    const { billing } = innerGames[inner];
    expect(billing).toContain(fighter);
    expect(billing).toContain({ 'Non-title': 'no title at stake', Series: 'for the vacant' }[stake] ?? `the ${stake}`);
  }
});

test('filters are offered only where they could tell games apart', async () => {
  const decided = ['win', 'loss'];
  const alike = await ownGame({ start: () => ({}), step: () => ({ top: [0] }) });
  expect(filtersFor(alike, decided, false)).toEqual({ entrant: [], opponent: [], result: [] });
  const pair = await planOf({ entrants: ['Spd4 Str0 Sta0', 'Spd0 Str4 Sta0'] });
  expect(filtersFor(pair, [...decided, 'draw'], false)).toEqual({
    entrant: namesIn(pair),
    opponent: [],
    result: ['draw'],
  });
  expect(filtersFor(pair, decided, true).result).toEqual(decided);
  const day = await planOf({ game: 'slaughterbowl', entrants: ['Regulars'] });
  expect(filtersFor(day, decided, false)).toEqual({
    entrant: [],
    opponent: ['village', 'city', 'champions'],
    result: decided,
  });
});

test('a talent is shown by its name, which can be pasted back, and labels stay as they were', async () => {
  const [label, shown] = ['goodWithFans', 'Good with fans'].map(
    (talent) => `Arm2 Leg3 Brain1 Body2 Smile3 talent:${talent}`,
  );
  const plan = await planOf({ game: 'slaughterbowl', entrants: ['Crowd Pleasers', shown] });
  const [named, bare] = plan.entrants;
  expect([bare.label, namesIn(plan)[1], fullBuild(bare, plan.description)]).toEqual([
    `4× ${label}`,
    `4× ${shown}`,
    `4× ${shown}`,
  ]);
  expect(withBuild(named, plan.description)).toBe(`Crowd Pleasers (4× ${shown})`);
  expect(withBuild(bare, plan.description)).toBe(`4× ${shown}`);
});

test("a game's number is read as it is printed", () => {
  expect(['#1,338', ' #0', '1338'].map((text) => parseGameNumber('game', text))).toEqual([1338, 0, 1338]);
  expect(() => parseGameNumber('game', '#1,33')).toThrow('whole number');
});
