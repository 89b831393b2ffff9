import { defineGame, defineMode } from '../../sim/api/definition.js';
import { gameday, gm, slaughterbowl } from '../../sim/games/slaughterbowl/index.js';
import { season } from '../../sim/games/slaughterbowl/season/index.js';
import { playmaker } from './playmaker.js';
import { schemer } from './schemer.js';
import { journeyman } from './season/journeyman.js';
import { onTheRoad } from './season/on-the-road.js';
import { skipper } from './season/skipper.js';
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
