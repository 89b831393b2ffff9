import { expect, test } from 'vitest';
import { holdInThread } from '../../sim/plugins/load.js';
import { BEST } from '../../sim/studies/best/best.js';
import { perform } from './support.js';

test('the yardstick is the best entrant, even if --only keeps it out of the race', async () => {
  const game = holdInThread({
    builds: { stats: { might: [0, 4], luck: [0, 4] }, points: 4 },
    start: ([first, second]) => ({ lead: first.might - second.might }),
    step: ({ lead }, table) => ({ top: [table.roll(10) <= 5 + lead ? 0 : 1] }),
  });
  const { builds, yardstick } = await perform(BEST, { game, games: 30_000 }, { only: ['might=0..1'] });
  expect([builds[0].members, yardstick.members]).toEqual([[{ might: 1, luck: 3 }], [{ might: 4, luck: 0 }]]);
});
