import { pickOne } from '../../api/index.js';
import { fightDrama, flourishesFor, hurt, makeCheck, sizeUp } from './checks.js';
import * as tell from './commentary.js';
import { consciousAmong, isAttacking } from './picks.js';
import type { Rulebook } from './rules.js';
import { type Aim, ask, type Baker, type Fight, type Kitchen, type Show, type Team } from './show-state.js';
import { itemsAt, listOf, type SmallSet } from './skills.js';

const FIGHT_ON = ['fightOn', 'stop'] as const;

/** Plays out every fight of the round, in the order of their first attackers. */
export function resolveFights(rules: Rulebook, show: Show, table: Kitchen): void {
  const { cast } = show;
  let attackers = 0;
  for (let place = 0; place < cast.length; place++)
    if (isAttacking(show, cast[place])) attackers |= 1 << cast[place].id;
  while (attackers !== 0) {
    const involved = entangled(show, listOf(attackers));
    resolveFight(rules, show, table, involved, listOf(involved & attackers));
    attackers &= ~involved;
  }
}

/** The first attacker, and all who are linked to him by attacks. */
function entangled({ bakers }: Show, attackers: readonly number[]): SmallSet {
  let involved = 1 << attackers[0];
  for (let before = 0; before !== involved; ) {
    before = involved;
    for (let place = 0; place < attackers.length; place++) {
      const pair = (1 << attackers[place]) | (1 << bakers[attackers[place]].target);
      if (involved & pair) involved |= pair;
    }
  }
  return involved;
}

function resolveFight(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  involved: SmallSet,
  attackers: readonly number[],
): void {
  const everyone = itemsAt(show.bakers, involved);
  const everySide = teamsOf(show, everyone);
  for (let place = 0; place < everySide.length; place++) everySide[place].wins = 0;
  const holder = show.bakers[attackers.length === 1 ? attackers[0] : pickOne(table, attackers)];
  const fight: Fight = { fighters: everyone, sides: everySide, holder, aim: 'damage', exchanges: 0 };
  show.fight = fight;
  table.say?.(tell.fightStarts(fight));

  do {
    const { knockOuts } = show;
    exchange(rules, show, table, fight);
    if (show.knockOuts > knockOuts) clearTheFallen(show, fight);
  } while (fight.exchanges < rules.exchangesPerRound && fight.sides.length > 1 && anyoneFightsOn(show, table, fight));

  show.fight = undefined;
  countTheCost(rules, show, table, everyone, everySide);
}

function teamsOf({ teams }: Show, fighters: readonly Baker[]): readonly Team[] {
  let seats = 0;
  for (let place = 0; place < fighters.length; place++) seats |= 1 << fighters[place].seat;
  return itemsAt(teams, seats);
}

function clearTheFallen(show: Show, fight: Fight): void {
  fight.fighters = itemsAt(show.bakers, consciousAmong(fight.fighters));
  fight.sides = teamsOf(show, fight.fighters);
  if (!fight.holder.conscious) fight.holder = fight.fighters[0];
}

function anyoneFightsOn(show: Show, table: Kitchen, { fighters }: Fight): boolean {
  for (let place = 0; place < fighters.length; place++) {
    if (ask(show, table, fighters[place], 'fightOn', FIGHT_ON, 'fight on') === 'fightOn') return true;
  }
  return false;
}

/** A fight takes the round from all in it, but for those who were set upon and whose side won. */
function countTheCost(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  fighters: readonly Baker[],
  sides: readonly Team[],
): void {
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    const side = show.teams[baker.seat];
    if (baker.rattled) {
      baker.rattled = false;
      sizeUp(rules, show, baker);
    }
    baker.due = rules.winnerBakes && baker.conscious && !isAttacking(show, baker) && wonMost(side, sides);
    if (baker.due) table.say?.(tell.carriesOn(baker));
    else side.interruptedNow = true;
  }
}

function wonMost(side: Team, sides: readonly Team[]): boolean {
  for (let place = 0; place < sides.length; place++)
    if (sides[place] !== side && sides[place].wins >= side.wins) return false;
  return true;
}

const AIMS: readonly Aim[] = ['damage', 'drama'];

function exchange(rules: Rulebook, show: Show, table: Kitchen, fight: Fight): void {
  const { holder } = fight;
  fight.aim = ask(show, table, holder, 'aim', AIMS, 'aim');
  declareChecks(rules, show, table, fight);
  rollChecks(rules, show, table, fight);
  fight.exchanges++;
  show.exchanges++;

  const side = highestAlone(fight);
  const winner = side === undefined ? undefined : bestOnSide(fight, side);
  table.say?.(tell.exchange(fight, winner));
  if (side !== undefined) {
    side.wins++;
    side.exchangesWon++;
    fight.holder = winner as Baker;
  }
  if (fight.aim === 'drama') fightDrama(rules, show, table, holder, marginOf(fight, show.teams[holder.seat]), winner);
  else if (winner !== undefined) dealDamage(rules, show, table, fight, winner);
}

/** The holder declares first, and the others react in seat order. */
function declareChecks(rules: Rulebook, show: Show, table: Kitchen, { fighters, holder }: Fight): void {
  declareCheck(rules, show, table, holder);
  for (let place = 0; place < fighters.length; place++) {
    if (fighters[place] !== holder) declareCheck(rules, show, table, fighters[place]);
  }
}

function declareCheck(rules: Rulebook, show: Show, table: Kitchen, baker: Baker): void {
  baker.skill = ask(show, table, baker, 'fightingSkill', rules.fightingSkillList, 'fight');
  baker.flourish = ask(show, table, baker, 'fightingFlourish', flourishesFor(rules, baker), 'flourish');
  baker.modifier = baker.quirk.fighting[show.stage];
  if (baker.sparring !== undefined) useSparring(table, show.fight as Fight, baker, baker.sparring);
}

/** What he learnt by sparring goes into his first check against that rival. */
function useSparring(table: Kitchen, { fighters }: Fight, baker: Baker, bonuses: number[]): void {
  for (let place = 0; place < fighters.length; place++) {
    const rival = fighters[place];
    if (rival.seat === baker.seat || bonuses[rival.id] === 0) continue;
    table.say?.(tell.sparred(baker, rival, bonuses[rival.id]));
    baker.modifier += bonuses[rival.id];
    bonuses[rival.id] = 0;
  }
}

function rollChecks(rules: Rulebook, show: Show, table: Kitchen, fight: Fight): void {
  const { fighters, sides } = fight;
  let tricks = false;
  for (let place = 0; place < sides.length; place++) sides[place].total = 0;
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    makeCheck(rules, show, baker, table.roll(rules.dieSides));
    show.teams[baker.seat].total += baker.check;
    if (baker.flourish === 'trick') tricks = true;
  }
  if (tricks) playTricks(show, fight);
}

/** Tricks from more than one side cancel, and the checks stand as rolled. */
function playTricks({ teams }: Show, fight: Fight): void {
  const [trickster, ...others] = fight.fighters.filter(({ flourish }) => flourish === 'trick');
  if (others.some(({ seat }) => seat !== trickster.seat)) return;
  const side = teams[trickster.seat];
  const change = trickster.quirk.trick.margin - marginOf(fight, side);
  trickster.check += change;
  side.total += change;
}

function highestAlone({ sides }: Fight): Team | undefined {
  let best = sides[0];
  let shared = false;
  for (let place = 1; place < sides.length; place++) {
    const lead = sides[place].total - best.total;
    if (lead >= 0) shared = lead === 0;
    if (lead > 0) best = sides[place];
  }
  return shared ? undefined : best;
}

/** A side's total, less that of the best other side. */
function marginOf({ sides }: Fight, side: Team): number {
  let best = sides[sides[0] === side ? 1 : 0].total;
  for (let place = 1; place < sides.length; place++)
    if (sides[place] !== side) best = Math.max(best, sides[place].total);
  return side.total - best;
}

function bestOnSide({ fighters }: Fight, { seat, members }: Team): Baker {
  if (members.length === 1) return members[0];
  let best: Baker | undefined;
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    if (baker.seat === seat && (best === undefined || baker.check > best.check)) best = baker;
  }
  return best as Baker;
}

function dealDamage(rules: Rulebook, show: Show, table: Kitchen, fight: Fight, winner: Baker): void {
  const { sides } = fight;
  const { total } = show.teams[winner.seat];
  for (let place = 0; place < sides.length; place++) {
    const side = sides[place];
    if (side.seat !== winner.seat)
      hurt(rules, show, table, pickVictim(show, table, fight, winner, side), total - side.total, winner);
  }
}

function pickVictim(show: Show, table: Kitchen, { fighters }: Fight, winner: Baker, { seat, members }: Team): Baker {
  if (members.length === 1) return members[0];
  let ids = 0;
  for (let place = 0; place < fighters.length; place++)
    if (fighters[place].seat === seat) ids |= 1 << fighters[place].id;
  return show.bakers[ask(show, table, winner, 'victim', listOf(ids), 'deal damage')];
}
