import type { Frozen } from '../../../sim/api/contract.js';
import type { Rules } from '../../../sim/games/slaughterbowl/rules.js';
import type { Road, RoadChoice, TownAction } from '../../../sim/games/slaughterbowl/season/road.js';
import { bestOf } from '../../best-of.js';
import { Playmaker } from '../playmaker.js';
import type { RoadStrategy } from './on-the-road.js';

/** By place in the team. */
const DUTIES: readonly TownAction[] = ['scout', 'lodging', 'practise', 'work', 'fans', 'practise'];

function chooseByRoutine({ season }: Rules, road: Frozen<Road>, options: readonly RoadChoice[]): RoadChoice {
  switch (road.asked) {
    case 'traveller':
      return bestOf(
        options as readonly number[],
        (place) => road.players[place][season.travel.events[road.event].stat],
      );
    case 'townAction':
      return options.includes('recover') ? 'recover' : DUTIES[road.actor];
    case 'hire':
    case 'growth':
    case 'patient':
      // The first after passing.
      return options[1];
    default:
      return options[0];
  }
}

export const journeyman: RoadStrategy = {
  description: 'Gives each player one duty in town, screws up to shed conditions, and buys the first thing on offer.',
  create: ({ rules }) => ({
    choose: (road, options) => chooseByRoutine(rules, road, options),
    within: { gameday: new Playmaker(rules) },
  }),
};
