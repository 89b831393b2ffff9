// All that happens between Game Days: travel, town, crew, growth and recovery, with their tests and indulgences.
import { type Frozen, pickOne, range } from '../../../api/index.js';
import { type Indulgence, type Rules, type SeasonRules, STAT_KEYS, type Test, type TestKind } from '../rules.js';
import * as tell from './commentary.js';
import type { CrewMember, Road, RoadTable, TownAction, Traveller, Weakness } from './road.js';
import { ask, PASS, placesOf, SCENES, TOWN_ACTIONS } from './road.js';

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
function musterCrew(road: Road, table: RoadTable, rules: SeasonRules): void {
  for (const member of road.crew) {
    const indulgence = member.level > 0 ? givesInTo(table, rules, member.indulgences) : undefined;
    member.away = indulgence !== undefined;
    if (indulgence !== undefined) table.say?.(tell.crewAway(member, indulgence));
  }
}

/** The manager buys as many levels as he likes and can pay for. */
function hireCrew(road: Road, table: RoadTable, rules: SeasonRules): void {
  const cost = crewCost(road, rules);
  while (road.money >= cost) {
    const hired = ask(road, table, 'hire', [PASS, ...placesOf(road.crew, ({ level }) => level < rules.crew.topLevel)]);
    if (hired === PASS) return;
    road.money -= cost;
    road.crew[hired].level++;
    table.say?.(tell.hired(road.crew[hired], cost));
  }
}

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
function playScene(road: Road, table: RoadTable, rules: SeasonRules): void {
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
function passes(road: Road, table: RoadTable, rules: SeasonRules, kind: TestKind, test: Test): boolean {
  const player = road.players[road.actor];
  const total = table.sum(testDice(road, rules, player, kind, test), 6);
  const passed = total > test.difficulty;
  if (!passed) player.conditions++;
  table.say?.(tell.tested(road, kind, test, total, passed));
  return passed;
}

/** One of someone's indulgences tempts him, and he gives in to it on a roll of its rank or less. */
function givesInTo(table: RoadTable, rules: SeasonRules, indulgences: readonly Weakness[]): Weakness | undefined {
  if (indulgences.length === 0) return undefined;
  const temptation = pickOne(table, indulgences);
  return table.roll(rules.indulgences.die) <= temptation.rank ? temptation : undefined;
}

/** The team pays for a player's indulgence, as far as it can. */
function payFor(road: Road, rules: SeasonRules, { name }: Weakness): void {
  const { fame, money } = rules.indulgences.costs[name];
  road.fame = Math.max(0, road.fame - fame);
  road.money = Math.max(0, road.money - money);
}
