// A crew qualifies in one of two heats, and then wins the cup in half its finals. The fast crew takes a heat 1 time in
// 2, so it qualifies 75 times in 100 and wins 37.5. The slow crew takes 1 in 10, so it qualifies 19 times and wins 9.5.
import { defineGame, defineMode } from 'balancelab';

const regatta = defineMode({
  description: 'Two heats and a final, against the river.',
  noun: ['regatta', 'regattas'],
  builds: {
    noun: 'crew',
    space: { stats: [{ key: 'pace', short: 'Pace', min: 1, max: 5 }] },
    roster: [
      { name: 'Fast', pace: 5 },
      { name: 'Slow', pace: 1 },
    ],
    rosterIsDefault: true,
  },
  opponents: { builds: { noun: 'river', space: { stats: [] } } },
  create: () => ({
    start: ([crew]) => ({ pace: crew.members[0].pace, since: 4, won: false }),
    step(state, table) {
      state.since = table.roll(10) <= state.pace ? 1 : table.roll(10) <= state.pace ? 2 : 4;
      state.won = state.since < 4 && table.roll(2) === 1;
      return { top: [state.won ? 0 : 1] };
    },
    titles: {
      names: ['A place in the final', 'The Cup'],
      rounds: 3,
      roundNoun: ['heat', 'heats'],
      lastRound: 'final',
      holder: ({ since, won }, title, round) =>
        (title ? won && round === 3 : round >= since) ? { seat: 0 } : undefined,
    },
  }),
});

export default defineGame({ modes: { regatta } });
