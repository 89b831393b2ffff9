import * as tell from './commentary.js';
import { hireCrew } from './crew.js';
import { givesInTo, payFor } from './indulgences.js';
import { passes } from './off-field.js';
import { playScene } from './recovery.js';
import { ask, type Road, type RoadTable, TOWN_ACTIONS, type TownAction } from './road.js';
import type { SeasonRules } from './rules.js';

const WITHOUT_RECOVERY = TOWN_ACTIONS.filter((action) => action !== 'recover');

/** The manager hires. Then each player in turn picks an action, and takes it unless an indulgence gets him first. */
export function visitTown(road: Road, table: RoadTable, rules: SeasonRules): void {
  road.prepared.drowsiness = rules.town.lodging.badSleep;
  hireCrew(road, table, rules);
  for (let place = 0; place < road.players.length; place++) {
    const player = road.players[place];
    road.actor = place;
    const action = ask(road, table, 'townAction', player.conditions > 0 ? TOWN_ACTIONS : WITHOUT_RECOVERY);
    const indulgence = givesInTo(table, rules, player.indulgences);
    if (indulgence === undefined) {
      takeAction(road, table, rules, action);
    } else {
      road.actionsLost++;
      payFor(road, rules, indulgence);
      table.say?.(tell.indulged(road, action, indulgence));
    }
  }
}

export function takeAction(road: Road, table: RoadTable, rules: SeasonRules, action: TownAction): void {
  const { prepared } = road;
  const { scout, practise, fans, lodging, work } = rules.town;
  table.say?.(tell.inTown(road, action));
  switch (action) {
    case 'scout':
      if (!passes(road, table, rules, action, scout)) return;
      prepared.bonusDice = Math.min(scout.mostBonusDice, prepared.bonusDice + scout.bonusDice);
      return;
    case 'practise':
      road.players[road.actor].growth += practise.growth;
      return;
    case 'fans':
      if (!passes(road, table, rules, action, fans)) return;
      road.fame += fans.fame;
      prepared.morale = Math.min(fans.mostMorale, prepared.morale + fans.morale);
      return;
    case 'lodging':
      if (passes(road, table, rules, action, lodging)) prepared.drowsiness = 0;
      return;
    case 'work':
      road.money += work.money;
      return;
    case 'recover':
      playScene(road, table, rules);
  }
}
