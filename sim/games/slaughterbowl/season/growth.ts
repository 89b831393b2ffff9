import type { Rules } from '../rules.js';
import * as tell from './commentary.js';
import { ask, PASS, type Road, type RoadTable } from './road.js';
import { STAT_KEYS } from './rules.js';

/** The growth points that raise a stat from this rating to the next. */
export const growthNeeded = ({ season }: Rules, rating: number): number => season.growthCost * rating;

/** Each player raises the stats that he likes and has the points for, up to the cap. */
export function spendGrowth(road: Road, table: RoadTable, rules: Rules): void {
  for (let place = 0; place < road.players.length; place++) {
    road.actor = place;
    while (raiseStat(road, table, rules));
  }
}

function raiseStat(road: Road, table: RoadTable, rules: Rules): boolean {
  const player = road.players[road.actor];
  if (player.growth < rules.season.growthCost) return false;
  const inReach = STAT_KEYS.filter(
    (key) => player[key] < rules.statCap && growthNeeded(rules, player[key]) <= player.growth,
  );
  const stat = ask(road, table, 'growth', [PASS, ...inReach]);
  if (stat === PASS) return false;
  player.growth -= growthNeeded(rules, player[stat]);
  player[stat]++;
  road.statsRaised++;
  table.say?.(tell.grew(road, stat));
  return true;
}
