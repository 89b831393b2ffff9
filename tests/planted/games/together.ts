// Four players all win or all lose, and win 3 games in 10.
import { defineGame } from 'balancelab';

export default defineGame({
  seats: 4,
  start: () => ({}),
  step: (_state, table) => ({ top: table.roll(10) <= 3 ? [0, 1, 2, 3] : [] }),
});
