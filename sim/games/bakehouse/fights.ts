import type { Seat } from '../../engine/contract.js';
import { pickOne } from '../../engine/draw.js';
import * as tell from './commentary.js';
import { exchange, soleHighest } from './exchange.js';
import { isAttacking } from './picks.js';
import type { Rulebook } from './rulebook.js';
import { ask, type Baker, type Fight, type Kitchen, type Show } from './show-state.js';
import { listOf, type SmallSet } from './small-sets.js';

const FIGHT_ON = ['fightOn', 'stop'] as const;

/** Plays out every fight of the round, in the order of their first attackers. */
export function resolveFights(rules: Rulebook, show: Show, table: Kitchen): void {
  const { cast } = show;
  let attackers = 0;
  for (let place = 0; place < cast.length; place++)
    if (isAttacking(show, cast[place])) attackers |= 1 << cast[place].id;
  while (attackers !== 0) {
    const involved = entangled(show, listOf(attackers));
    resolveFight(rules, show, table, listOf(involved), listOf(involved & attackers));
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
  involved: readonly number[],
  attackers: readonly number[],
): void {
  const fighters = new Array<Baker>(involved.length);
  for (let place = 0; place < involved.length; place++) fighters[place] = show.bakers[involved[place]];
  const holder = show.bakers[attackers.length === 1 ? attackers[0] : pickOne(table, attackers)];
  const fight: Fight = {
    fighters,
    holder,
    aim: 'damage',
    exchanges: 0,
    wins: [0, 0, 0, 0, 0, 0],
    totals: [0, 0, 0, 0, 0, 0],
  };
  show.fight = fight;
  table.say?.(tell.fightStarts(fight));

  const everySide = consciousSides(fight);
  let sides = everySide;
  do {
    exchange(rules, show, table, fight, sides);
    sides = consciousSides(fight);
    if (!fight.holder.conscious) fight.holder = fighters.find(isConscious) as Baker;
  } while (fight.exchanges < rules.exchangesPerRound && sides.length > 1 && anyoneFightsOn(show, table, fight));

  show.fight = undefined;
  countTheCost(rules, show, table, fighters, soleHighest(fight.wins, everySide));
}

const isConscious = (baker: Baker): boolean => baker.conscious;

function consciousSides({ fighters }: Fight): readonly Seat[] {
  let seats = 0;
  for (let place = 0; place < fighters.length; place++)
    if (fighters[place].conscious) seats |= 1 << fighters[place].seat;
  return listOf(seats);
}

function anyoneFightsOn(show: Show, table: Kitchen, { fighters }: Fight): boolean {
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    if (baker.conscious && ask(show, table, baker, 'fightOn', FIGHT_ON) === 'fightOn') return true;
  }
  return false;
}

/** A fight takes the round from all in it, but for those who were set upon and whose side won. */
function countTheCost(rules: Rulebook, show: Show, table: Kitchen, fighters: readonly Baker[], victor: Seat): void {
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    baker.rattled = false;
    baker.due = rules.winnerBakes && baker.conscious && baker.seat === victor && !isAttacking(show, baker);
    if (baker.due) table.say?.(tell.carriesOn(baker));
    else show.teams[baker.seat].interruptedNow = true;
  }
}
