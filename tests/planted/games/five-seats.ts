// The knight wins 4 games in 10, and the four others share the rest. Each player chooses "wait" twice and "run" once.
// Hats come by a coin and mean nothing. The crown goes to the winner half the time, and otherwise to anyone.
import { defineGame } from 'balancelab';

export default defineGame({
  seats: 5,
  builds: { traits: { role: ['page', 'cook', 'bard', 'monk', 'knight'] } },
  actions: ['wait', 'run', 'hide'],
  start: (players) => ({ knight: players.findIndex(({ role }) => role === 'knight'), hats: [], crown: 0 }),
  step(state, table) {
    for (let seat = 0; seat < 5; seat++) for (const only of ['wait', 'wait', 'run']) table.choose(seat, [only, 'hide']);
    const winner = table.roll(10) <= 4 ? state.knight : (state.knight + table.roll(4)) % 5;
    state.hats = [0, 1, 2, 3, 4].map(() => table.roll(2) === 1);
    state.crown = table.roll(2) === 1 ? winner : table.roll(5) - 1;
    return { top: [winner] };
  },
  seatMeasures: {
    hat: { flag: true, of: (state, seat) => state.hats[seat] },
    crown: { flag: true, of: (state, seat) => state.crown === seat },
  },
  strategies: { plain: (_state, options) => options[0] },
});
