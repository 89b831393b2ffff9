import type { Seat } from '../../engine/contract.js';
import { flourishesFor, makeCheck } from './checks.js';
import * as tell from './commentary.js';
import { fightDrama } from './drama.js';
import { hurt } from './health.js';
import type { Rulebook } from './rulebook.js';
import { type Aim, ask, type Baker, type Fight, type Kitchen, NOBODY, type Show } from './show-state.js';
import { listOf, type SmallSet } from './small-sets.js';

const AIMS: readonly Aim[] = ['damage', 'drama'];

/** One exchange of a fight, among `sides`: those with someone conscious in it. */
export function exchange(rules: Rulebook, show: Show, table: Kitchen, fight: Fight, sides: readonly Seat[]): void {
  const { holder, totals } = fight;
  fight.aim = ask(show, table, holder, 'aim', AIMS);
  declareChecks(rules, show, table, fight);
  rollChecks(rules, show, table, fight, sides);
  fight.exchanges++;
  show.exchanges++;

  const seat = soleHighest(totals, sides);
  const winner = seat === NOBODY ? undefined : bestOnSide(fight, seat);
  table.say?.(tell.exchange(fight, winner));
  if (winner !== undefined) {
    fight.wins[seat]++;
    show.teams[seat].exchangesWon++;
    fight.holder = winner;
  }
  if (fight.aim === 'drama') {
    fightDrama(rules, show, table, holder, totals[holder.seat] - bestOther(totals, sides, holder.seat), winner);
  } else if (winner !== undefined) dealDamage(rules, show, table, fight, sides, winner);
}

/** The side with more than any other, or `NOBODY`. */
export function soleHighest(bySeat: readonly number[], sides: readonly Seat[]): Seat {
  let best = sides[0];
  let shared = false;
  for (let place = 1; place < sides.length; place++) {
    const lead = bySeat[sides[place]] - bySeat[best];
    if (lead >= 0) shared = lead === 0;
    if (lead > 0) best = sides[place];
  }
  return shared ? NOBODY : best;
}

function bestOther(totals: readonly number[], sides: readonly Seat[], seat: Seat): number {
  let best = totals[sides[sides[0] === seat ? 1 : 0]];
  for (let place = 1; place < sides.length; place++) {
    if (sides[place] !== seat) best = Math.max(best, totals[sides[place]]);
  }
  return best;
}

/** The holder declares first, and the others react in seat order. */
function declareChecks(rules: Rulebook, show: Show, table: Kitchen, { fighters, holder }: Fight): void {
  for (let place = 0; place < fighters.length; place++) fighters[place].flourish = 'plain';
  for (let place = -1; place < fighters.length; place++) {
    const baker = place < 0 ? holder : fighters[place];
    if (!baker.conscious || (place >= 0 && baker === holder)) continue;
    baker.skill = ask(show, table, baker, 'fightingSkill', rules.fightingSkills);
    baker.flourish = ask(show, table, baker, 'fightingFlourish', flourishesFor(rules, baker));
  }
}

function rollChecks(rules: Rulebook, show: Show, table: Kitchen, fight: Fight, sides: readonly Seat[]): void {
  const { fighters, totals } = fight;
  let trickster: Baker | undefined;
  let tricksCancel = false;
  for (let place = 0; place < sides.length; place++) totals[sides[place]] = 0;
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    if (!baker.conscious) continue;
    makeCheck(rules, baker, table.roll(rules.dieSides), baker.quirk.fighting[show.stage]);
    totals[baker.seat] += baker.check;
    if (baker.flourish !== 'trick') continue;
    trickster ??= baker;
    tricksCancel ||= trickster.seat !== baker.seat;
  }
  if (trickster === undefined || tricksCancel) return;
  const { seat, quirk } = trickster;
  const change = bestOther(totals, sides, seat) + quirk.trick.margin - totals[seat];
  trickster.check += change;
  totals[seat] += change;
}

function bestOnSide({ fighters }: Fight, seat: Seat): Baker {
  let best: Baker | undefined;
  for (let place = 0; place < fighters.length; place++) {
    const baker = fighters[place];
    if (baker.seat === seat && baker.conscious && (best === undefined || baker.check > best.check)) best = baker;
  }
  return best as Baker;
}

function dealDamage(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  fight: Fight,
  sides: readonly Seat[],
  winner: Baker,
): void {
  for (let place = 0; place < sides.length; place++) {
    const seat = sides[place];
    if (seat === winner.seat) continue;
    const victim = show.bakers[ask(show, table, winner, 'victim', listOf(consciousOnSide(fight, seat)))];
    hurt(rules, show, table, victim, fight.totals[winner.seat] - fight.totals[seat], winner);
  }
}

function consciousOnSide({ fighters }: Fight, seat: Seat): SmallSet {
  let ids = 0;
  for (let place = 0; place < fighters.length; place++) {
    if (fighters[place].seat === seat && fighters[place].conscious) ids |= 1 << fighters[place].id;
  }
  return ids;
}
