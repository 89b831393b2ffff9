import { defineGame, defineMode } from '../../sim/api/index.js';
import { gameday, gm, slaughterbowl } from '../../sim/games/slaughterbowl/index.js';
import { season } from '../../sim/games/slaughterbowl/season/season.js';
import { playmaker } from './playmaker.js';
import { schemer } from './schemer.js';
import { journeyman, onTheRoad, skipper } from './season.js';
import { drill, shooter } from './yardsticks.js';

export default defineGame({
  ...slaughterbowl,
  modes: {
    gameday: defineMode({
      ...gameday,
      strategies: { playmaker, drill },
      opponents: { ...gm, strategies: { schemer, shooter } },
    }),
    season: defineMode({
      ...season,
      strategies: { skipper, journeyman },
      opponents: { ...season.opponents, strategies: { schemer: onTheRoad(schemer), shooter: onTheRoad(shooter) } },
    }),
  },
});
