import * as tell from './commentary.js';
import { payFor } from './indulgences.js';
import { passes } from './off-field.js';
import { ask, PASS, placesOf, type Road, type RoadTable, SCENES } from './road.js';
import type { SeasonRules } from './rules.js';

/** After the game, the team has a few scenes to share out among the players with conditions. */
export function recover(road: Road, table: RoadTable, rules: SeasonRules): void {
  for (let scene = 0; scene < rules.recovery.scenes; scene++) {
    const patient = ask(road, table, 'patient', [PASS, ...placesOf(road.players, ({ conditions }) => conditions > 0)]);
    if (patient === PASS) return;
    road.actor = patient;
    playScene(road, table, rules);
  }
}

/** The actor tries to be rid of a condition. */
export function playScene(road: Road, table: RoadTable, rules: SeasonRules): void {
  if (ask(road, table, 'scene', SCENES) === 'screw up') screwUp(road, table, rules);
  else if (passes(road, table, rules, 'helping', rules.recovery.helping)) helpOut(road, table, rules);
}

/** A rank stops at the size of the die, where the indulgence is irresistible. */
function screwUp(road: Road, table: RoadTable, rules: SeasonRules): void {
  const { indulgences } = road.players[road.actor];
  const { die } = rules.indulgences;
  const raisable = placesOf(indulgences, ({ rank }) => rank < die);
  const indulgence = indulgences[raisable.length === 0 ? 0 : ask(road, table, 'raise', raisable)];
  indulgence.rank = Math.min(die, indulgence.rank + 1);
  payFor(road, rules, indulgence);
  clearCondition(road);
  table.say?.(tell.screwedUp(road, indulgence));
}

function helpOut(road: Road, table: RoadTable, rules: SeasonRules): void {
  clearCondition(road);
  table.say?.(tell.helpedOut(road));
  const improvable = placesOf(road.crew, ({ level, away }) => level > 0 && level < rules.crew.topLevel && !away);
  const helped = ask(road, table, 'helped', ['himself', ...improvable]);
  if (helped === 'himself') {
    lowerIndulgence(road, table);
  } else {
    road.crew[helped].level++;
    table.say?.(tell.improved(road.crew[helped]));
  }
}

function lowerIndulgence(road: Road, table: RoadTable): void {
  const { indulgences } = road.players[road.actor];
  const ranked = placesOf(indulgences, ({ rank }) => rank > 0);
  if (ranked.length === 0) return;
  const indulgence = indulgences[ask(road, table, 'lower', ranked)];
  indulgence.rank--;
  table.say?.(tell.lowered(indulgence));
}

function clearCondition(road: Road): void {
  road.players[road.actor].conditions--;
  road.conditionsCleared++;
}
