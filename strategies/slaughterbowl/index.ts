import { defineGame, defineMode } from '../../sim/engine/definition.js';
import { gameday, gm, slaughterbowl } from '../../sim/games/slaughterbowl/index.js';
import { playmaker } from './playmaker.js';
import { schemer } from './schemer.js';
import { drill, shooter } from './yardsticks.js';

export default defineGame({
  ...slaughterbowl,
  modes: {
    gameday: defineMode({
      ...gameday,
      strategies: { playmaker, drill },
      opponents: { ...gm, strategies: { schemer, shooter } },
    }),
  },
});
