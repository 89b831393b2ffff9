import { pickOne } from '../../api/dice.js';
import { sizeUp } from './checks.js';
import * as tell from './commentary.js';
import { exchange } from './exchange.js';
import { consciousAmong, isAttacking } from './picks.js';
import type { Rulebook } from './rulebook.js';
import { ask, type Baker, type Fight, type Kitchen, type Show, type Team } from './show-state.js';
import { itemsAt, listOf, type SmallSet } from './small-sets.js';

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
    if (ask(show, table, fighters[place], 'fightOn', FIGHT_ON) === 'fightOn') return true;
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
