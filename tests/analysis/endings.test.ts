import { expect, test } from 'vitest';
import { folded } from '../../sim/reports/endings.js';
import { withResults } from '../../sim/reports/report.js';
import { Tally } from '../../sim/reports/tally.js';
import { playBatch } from '../../workers/play-batch.js';
import { compiled } from '../support/play.js';

const GAMES = 6000;
const bytes = (pattern) => Uint8Array.from({ length: GAMES }, (_, row) => pattern[row % pattern.length]);

test('games of two that ended alike become one row, with their number', () => {
  const games = {
    entrants: [bytes([0, 1, 0, 0]), bytes([1, 0, 1, 1])],
    results: [bytes([1, 2, 1, 1]), bytes([0, 2, 0, 0])],
    top: bytes([1, 2, 1, 1]),
    flags: [bytes([0]), bytes([0, 0, 1, 0])],
  };
  const { entrants, top, flags, times } = folded(games, 2);
  expect([entrants[0], top, flags[1], times].map((column) => [...column])).toEqual([
    [0, 1, 0],
    [1, 2, 1],
    [0, 0, 1],
    [3000, 1500, 1500],
  ]);
});

test.each([
  ['unfinished bouts', { game: 'wrestlefest', stepLimit: 12 }],
  ['duels, which can be drawn', { game: 'bakehouse', sample: 4 }],
])('a report on %s is the same from one batch as from batches too small to fold', async (_, request) => {
  const ready = await compiled({ ...request, games: GAMES });
  const [whole, inPieces] = [GAMES, 50].map((size) => {
    const tally = new Tally(ready.plan);
    for (let first = 0; first < GAMES; first += size) tally.add(playBatch(ready, first, size));
    return tally;
  });
  expect(whole.drawn + whole.unfinished).toBeGreaterThan(0);
  expect(withResults({}, whole)).toEqual(withResults({}, inPieces));
});
