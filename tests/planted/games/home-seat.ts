// Cats win 5 games in 6 in seat 2, and any other game is level. Its default field has each faction twice.
import { defineGame } from 'balancelab';

export default defineGame({
  seats: 3,
  builds: { traits: { faction: ['ants', 'bees', 'cats'], hat: ['red', 'blue'] } },
  start: (players) => ({ atHome: players[2].faction === 'cats' }),
  step: ({ atHome }, table) => ({ top: [atHome && table.roll(4) > 1 ? 2 : table.roll(3) - 1] }),
});
