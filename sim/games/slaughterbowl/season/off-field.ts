import type { Frozen } from '../../../api/contract.js';
import * as tell from './commentary.js';
import type { Road, RoadTable } from './road.js';
import type { SeasonRules, Test, TestKind } from './rules.js';
import type { Traveller } from './travellers.js';

/** The dice that a player rolls: his stat less his conditions, then those of the crew and of his talent. */
export function testDice(
  road: Frozen<Road>,
  rules: SeasonRules,
  player: Frozen<Traveller>,
  kind: TestKind,
  { stat }: Test,
): number {
  let dice = Math.max(1, player[stat] - player.conditions);
  for (const { helps, away, level } of road.crew) if (helps === kind && !away) dice += level;
  if (kind === 'scout' && player.talent === 'eyeForTheOpposition') dice += rules.talents.eyeForTheOpposition;
  if (kind === 'fans' && player.talent === 'goodWithFans') dice += rules.talents.goodWithFans;
  // Only Helping Out that is done in town is done at leisure.
  if (kind === 'helping' && road.phase === 'town') dice += rules.town.recover.helpingDice;
  return dice;
}

/** The actor has to beat the difficulty, and takes a condition if he does not. */
export function passes(road: Road, table: RoadTable, rules: SeasonRules, kind: TestKind, test: Test): boolean {
  const player = road.players[road.actor];
  const total = table.sum(testDice(road, rules, player, kind, test), 6);
  const passed = total > test.difficulty;
  if (!passed) player.conditions++;
  table.say?.(tell.tested(road, kind, test, total, passed));
  return passed;
}
