// What the manager's options are called: by the kind of player or indulgence, and never by its place.
import type { Asked, Frozen } from '../../../api/index.js';
import type { SeasonRules } from '../rules.js';
import { testDice } from './off-field.js';
import { PASS, type Road, type RoadChoice, type Traveller } from './road.js';

export function roadOptionName(rules: SeasonRules, option: RoadChoice, { state: road }: Asked<Road>): string {
  // Passing is three different things, which must not be counted as one.
  if (option === PASS)
    return road.asked === 'hire' ? 'hire nobody' : road.asked === 'growth' ? 'save growth' : 'treat nobody';
  if (typeof option === 'string') return option;
  switch (road.asked) {
    case 'traveller':
      return travellerName(rules, road, option);
    case 'hire':
      return `hire ${road.crew[option].name}`;
    case 'patient':
      return 'treat a player';
    case 'helped':
      return 'improve the crew';
    default: {
      const { indulgences } = road.players[road.actor];
      const isMilder = indulgences.some(({ rank }) => rank > indulgences[option].rank);
      return `${road.asked} ${isMilder ? 'a milder' : 'the worst'} indulgence`;
    }
  }
}

function travellerName(rules: SeasonRules, road: Frozen<Road>, place: number): string {
  const diceOf = (player: Frozen<Traveller>): number =>
    testDice(road, rules, player, 'travel', rules.travel.events[road.event]);
  const dice = diceOf(road.players[place]);
  return road.players.some((other) => diceOf(other) > dice) ? 'send a weaker traveller' : 'send the best traveller';
}
