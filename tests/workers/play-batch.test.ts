import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { joinBatches } from '../../sim/results/columns.js';
import { playBatch, playingOrder } from '../../workers/play-batch.js';
import { compiled } from '../support/play.js';

test('every row is played once', () => {
  fc.assert(
    fc.property(fc.nat(3000), fc.integer({ min: 1, max: 300 }), (count, period) => {
      expect([...playingOrder(count, period).sort()]).toEqual(range(count));
    }),
  );
});

test('rows of one lineup are played together', () => {
  expect([...playingOrder(8, 3)]).toEqual([0, 3, 6, 1, 4, 7, 2, 5]);
  expect([...playingOrder(40, 1)]).toEqual(range(40));
});

test.each([
  ['wrestlefest', 500],
  ['bakehouse', 500],
  ['slaughterbowl', 40],
])('in %s, a batch has the rows of its games played one by one', async (game, games) => {
  const [whole, singly] = [await compiled({ game }), await compiled({ game })];
  expect(whole.schedule.period).toBeLessThan(games);
  expect(playBatch(whole, 7, games)).toEqual(joinBatches(range(games).map((row) => playBatch(singly, 7 + row, 1))));
});

test('of several faulty games, the first is named, wherever the batch begins', async () => {
  const ready = await compiled({ game: 'wrestlefest' });
  const start = ready.start.bind(ready);
  ready.start = (number) => {
    if (number === 100 || number === 215) throw new Error('faulty');
    return start(number);
  };
  for (const first of [0, 50]) expect(() => playBatch(ready, first, 500)).toThrow('game 100 failed: faulty');
});
