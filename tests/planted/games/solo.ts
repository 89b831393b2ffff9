// One player wins 2, 4 or 6 games in 10, by luck. A game lasts 1 to 4 turns, all as likely, and a quarter end in rain.
import { defineGame } from 'balancelab';

export default defineGame({
  seats: 1,
  builds: { stats: { luck: [1, 3] } },
  start: ([{ luck }]) => ({ luck, turns: 0, rain: false }),
  step(state, table) {
    state.turns = table.roll(4);
    state.rain = table.roll(4) === 1;
    return { top: table.roll(10) <= 2 * state.luck ? [0] : [] };
  },
  measures: {
    turns: (state) => state.turns,
    weather: { categories: ['rain', 'sun'], of: (state) => (state.rain ? 'rain' : 'sun') },
  },
  length: 'turns',
});
