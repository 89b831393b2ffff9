import { range } from '../../../api/dice.js';
import * as tell from './commentary.js';
import { musterCrew } from './crew.js';
import { passes } from './off-field.js';
import { ask, type Road, type RoadTable } from './road.js';
import type { SeasonRules } from './rules.js';

/** One event from the table, faced by a player of the team's choice. */
export function travel(road: Road, table: RoadTable, rules: SeasonRules): void {
  const { events, bennies } = rules.travel;
  table.say?.(tell.setOff(road), tell.picture(road));
  musterCrew(road, table, rules);
  road.event = table.roll(events.length) - 1;
  table.say?.(tell.event(events[road.event].name));
  road.actor = ask(road, table, 'traveller', range(road.players.length));
  if (passes(road, table, rules, 'travel', events[road.event])) road.prepared.bennies += bennies;
}
