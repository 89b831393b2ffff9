import { defineGame, defineMode } from '../../sim/engine/definition.js';
import { bakehouse, modes } from '../../sim/games/bakehouse/index.js';
import { allrounder } from './allrounder.js';
import { crowdpleaser } from './crowdpleaser.js';
import { brawler, homebaker, showoff } from './habits.js';

const strategies = { allrounder, crowdpleaser, homebaker, showoff, brawler };

export default defineGame({
  ...bakehouse,
  modes: Object.fromEntries(Object.entries(modes).map(([name, mode]) => [name, defineMode({ ...mode, strategies })])),
});
