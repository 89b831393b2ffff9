import type { Strategy } from '../../../sim/api/contract.js';
import type { Rules } from '../../../sim/games/slaughterbowl/rules.js';
import {
  PASS,
  type Road,
  type RoadChoice,
  SCENES,
  type TownAction,
} from '../../../sim/games/slaughterbowl/season/road.js';
import { bestOf } from '../../best-of.js';
import { Playmaker } from '../playmaker.js';
import { ROAD_WEIGHTS as WEIGHTS } from '../weights.js';
import type { RoadStrategy } from './on-the-road.js';
import { type Journey, Prospects } from './prospects.js';

class Skipper implements Strategy<Road, RoadChoice> {
  readonly within: { gameday: Playmaker };
  private readonly prospects: Prospects;

  constructor(private readonly rules: Rules) {
    this.within = { gameday: new Playmaker(rules, WEIGHTS.lingering) };
    this.prospects = new Prospects(rules);
  }

  choose(road: Journey, options: readonly RoadChoice[]): RoadChoice {
    const { prospects } = this;
    const { players } = road;
    const player = players[road.actor];
    const places = options as readonly number[];
    switch (road.asked) {
      case 'traveller': {
        const { events, bennies } = this.rules.season.travel;
        return bestOf(places, (place) =>
          prospects.test(road, players[place], 'travel', events[road.event], WEIGHTS.bennie * bennies),
        );
      }
      case 'hire':
        return bestPlace(options, (place) => prospects.hiring(road, place));
      case 'townAction':
        return bestOf(options as readonly TownAction[], (action) => prospects.townAction(road, action));
      case 'growth': {
        const stat = prospects.nextStat(player);
        return options.includes(stat) ? stat : PASS;
      }
      case 'patient':
        return bestPlace(options, (place) =>
          Math.max(...SCENES.map((scene) => prospects.scene(road, players[place], scene))),
        );
      case 'scene':
        return bestOf(SCENES, (scene) => prospects.scene(road, player, scene));
      case 'raise':
        return bestOf(places, (place) => -prospects.bill(road, player.indulgences[place]));
      case 'helped':
        // A level of crew is worth far more than a rank of an indulgence.
        return bestOf(places.slice(1), (place) => prospects.hiring(road, place));
      case 'lower':
        return bestOf(places, (place) => prospects.bill(road, player.indulgences[place]));
    }
  }
}

/** The place that is worth most, or `PASS` if none is worth anything. */
function bestPlace(options: readonly RoadChoice[], worth: (place: number) => number): RoadChoice {
  return bestOf(options, (option) => (typeof option === 'number' ? worth(option) : 0));
}

export const skipper: RoadStrategy = {
  description: 'Weighs each choice by its odds, the games still to come and what the players want.',
  create: ({ rules }) => new Skipper(rules),
};
