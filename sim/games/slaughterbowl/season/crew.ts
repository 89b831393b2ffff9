import type { Frozen } from '../../../api/contract.js';
import * as tell from './commentary.js';
import { givesInTo } from './indulgences.js';
import { ask, type CrewMember, PASS, placesOf, type Road, type RoadTable } from './road.js';
import type { Indulgence, SeasonRules } from './rules.js';

/** Everyone who can be hired. */
export function crewForHire({ crew }: SeasonRules): CrewMember[] {
  return Object.entries(crew.members).map(([name, { helps, indulgences }]) => ({
    name,
    helps,
    indulgences: Object.entries(indulgences).map(([weakness, rank]) => ({ name: weakness as Indulgence, rank })),
    level: 0,
    away: false,
  }));
}

/** The price of a level. One Talent Scout is as good as several. */
export function crewCost({ players }: Frozen<Road>, { crew, talents }: SeasonRules): number {
  const scouted = players.some(({ talent }) => talent === 'talentScout');
  return Math.max(0, crew.cost - (scouted ? talents.talentScout : 0));
}

/** As the team sets off, each of the crew risks an indulgence that keeps him away for the whole stop. */
export function musterCrew(road: Road, table: RoadTable, rules: SeasonRules): void {
  for (const member of road.crew) {
    const indulgence = member.level > 0 ? givesInTo(table, rules, member.indulgences) : undefined;
    member.away = indulgence !== undefined;
    if (indulgence !== undefined) table.say?.(tell.crewAway(member, indulgence));
  }
}

/** The manager buys as many levels as he likes and can pay for. */
export function hireCrew(road: Road, table: RoadTable, rules: SeasonRules): void {
  const cost = crewCost(road, rules);
  while (road.money >= cost) {
    const hired = ask(road, table, 'hire', [PASS, ...placesOf(road.crew, ({ level }) => level < rules.crew.topLevel)]);
    if (hired === PASS) return;
    road.money -= cost;
    road.crew[hired].level++;
    table.say?.(tell.hired(road.crew[hired], cost));
  }
}
