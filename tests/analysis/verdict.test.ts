import { expect, test } from 'vitest';
import { Tally } from '../../sim/reports/tally.js';
import { verdictOf, warningsOf } from '../../sim/reports/verdict.js';
import { playBatch } from '../../workers/play-batch.js';
import { runsOf } from '../planted/support.js';
import { compiled } from '../support/play.js';

async function tallyOf(request) {
  const ready = await compiled({ strategies: ['steady'], ...request });
  const tally = new Tally(ready.plan);
  tally.add(playBatch(ready, 0, ready.plan.games));
  return tally;
}

test('equal entrants and equal seats are called equal about 19 times in 20', async () => {
  const coinToss = {
    builds: { traits: { hat: ['red', 'blue'] } },
    start: () => ({}),
    step: (_state, table) => ({ top: [table.roll(2) - 1] }),
  };
  const run = await runsOf(coinToss, { games: 200 });
  const verdicts = Array.from({ length: 100 }, (_, number) => run(number).verdict);
  expect(verdicts.filter(({ balance }) => balance.includes('within noise')).length).toBeGreaterThanOrEqual(88);
  expect(verdicts.filter(({ seats }) => seats.includes('No seat advantage')).length).toBeGreaterThanOrEqual(88);
});

test('a real gap is named', async () => {
  const { balance } = verdictOf(await tallyOf({ games: 1000, entrants: ['Bludgeon', 'Amazing Grace'] }));
  expect(balance).toMatch(/^Amazing Grace leads with [78]\d\.\d%; Bludgeon is last/);
});

test('fewer games than seatings gets a warning', async () => {
  expect(warningsOf(await tallyOf({ games: 209 }))).toEqual([expect.stringContaining('it takes 210 bouts')]);
  expect(warningsOf(await tallyOf({ games: 210 }))).toEqual([]);
});
