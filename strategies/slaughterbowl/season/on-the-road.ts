import type { StrategyDefinition } from '../../../sim/api/definition.js';
import type { Choice, Day } from '../../../sim/games/slaughterbowl/day.js';
import { GameDay } from '../../../sim/games/slaughterbowl/game-day.js';
import type { Rules } from '../../../sim/games/slaughterbowl/rules.js';
import type { Road, RoadChoice } from '../../../sim/games/slaughterbowl/season/road.js';

export type RoadStrategy = StrategyDefinition<Rules, Road, RoadChoice>;

/** A GM for the season. He is asked nothing between games, so all that he needs is his Game Day strategy. */
export function onTheRoad(gm: StrategyDefinition<Rules, Day, Choice>): RoadStrategy {
  return {
    description: gm.description,
    create: (context) => ({
      choose: (_road, options) => options[0],
      within: { gameday: gm.create({ ...context, mode: 'gameday', game: new GameDay(context.rules) }) },
    }),
  };
}
