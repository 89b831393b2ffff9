import { flourishesFor, makeCheck } from './checks.js';
import * as tell from './commentary.js';
import { fightDrama } from './drama.js';
import { hurt } from './health.js';
import type { Rulebook } from './rulebook.js';
import { type Aim, ask, type Baker, type Fight, type Kitchen, type Show, type Team } from './show-state.js';
import { listOf } from './small-sets.js';

const AIMS: readonly Aim[] = ['damage', 'drama'];

export function exchange(rules: Rulebook, show: Show, table: Kitchen, fight: Fight): void {
  const { holder } = fight;
  fight.aim = ask(show, table, holder, 'aim', AIMS);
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
  baker.skill = ask(show, table, baker, 'fightingSkill', rules.fightingSkillList);
  baker.flourish = ask(show, table, baker, 'fightingFlourish', flourishesFor(rules, baker));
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
  return show.bakers[ask(show, table, winner, 'victim', listOf(ids))];
}
