import type { Frozen } from '../../sim/engine/contract.js';
import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import { isAttacking } from '../../sim/games/bakehouse/picks.js';
import type { Aim, Fight, Flourish } from '../../sim/games/bakehouse/show-state.js';
import type { Appraisal, Person, View } from './appraisal.js';
import type { ExchangeOdds } from './odds.js';

/** A signature move is kept for an exchange whose odds it improves by this much, until BP are about to go spare. */
const WORTH_A_BP = 0.2;

const fightIn = (show: View): Frozen<Fight> => show.fight as Frozen<Fight>;

/** The strongest conscious opponent in the fight. */
function foeOf(worth: Appraisal, show: View, baker: Person): Person {
  const { fighters } = fightIn(show);
  if (fighters.length === 2) return fighters[fighters[0] === baker ? 1 : 0];
  let foe = baker;
  for (let place = 0; place < fighters.length; place++) {
    const other = fighters[place];
    if (other.seat === baker.seat || !other.conscious) continue;
    if (foe === baker || worth.might(show, other) > worth.might(show, foe)) foe = other;
  }
  return foe;
}

/** How much more his side should total than the foe's, before signature moves. */
function edgeOver(worth: Appraisal, show: View, baker: Person, foe: Person): number {
  const { fighters } = fightIn(show);
  if (fighters.length === 2) return worth.might(show, baker) - worth.might(show, foe);
  let edge = 0;
  for (let place = 0; place < fighters.length; place++) {
    const other = fighters[place];
    const check = other.conscious ? worth.might(show, other) + worth.meanFace : 0;
    if (other.seat === baker.seat) edge += check;
    else if (other.seat === foe.seat) edge -= check;
  }
  return Math.round(edge);
}

/** The odds of the next exchange, if both use any signature move that they have. */
export function nextExchange(
  worth: Appraisal,
  show: View,
  baker: Person,
  foe = foeOf(worth, show, baker),
): ExchangeOdds {
  return worth.odds.ofExchange(edgeOver(worth, show, baker, foe) + worth.reserve(baker) - worth.reserve(foe));
}

export function damageValue(worth: Appraisal, show: View, baker: Person, foe: Person, odds: ExchangeOdds): number {
  return worth.damageWorth(show, foe, odds.dealt) - worth.damageWorth(show, baker, odds.taken);
}

export const dramaValue = (show: View, odds: ExchangeOdds): number => odds.drama * JUDGES_OF_STAGE[show.stage];

/** What an exchange is worth when whoever is likelier to win it picks its aim. */
export function exchangeValue(worth: Appraisal, show: View, baker: Person, foe: Person, odds: ExchangeOdds): number {
  const damage = damageValue(worth, show, baker, foe, odds);
  return odds.win >= odds.lose ? Math.max(damage, dramaValue(show, odds)) : Math.min(damage, dramaValue(show, odds));
}

export function bestAim(worth: Appraisal, show: View, baker: Person): Aim {
  const foe = foeOf(worth, show, baker);
  const odds = nextExchange(worth, show, baker, foe);
  return dramaValue(show, odds) > damageValue(worth, show, baker, foe, odds) ? 'drama' : 'damage';
}

/** What hangs on the count of exchanges: the round of whichever of them was set upon. */
function stake(worth: Appraisal, show: View, baker: Person, foe: Person): number {
  if (!worth.rules.winnerBakes || (isAttacking(show, baker) && isAttacking(show, foe))) return 0;
  return worth.usualBake * JUDGES_OF_STAGE[show.stage] + worth.interruption;
}

/** How many more exchanges he must win to get his way: an attacker needs only to stay level. */
function winsNeeded(show: View, baker: Person, foe: Person): number {
  const { wins } = fightIn(show);
  return wins[foe.seat] - wins[baker.seat] + (isAttacking(show, baker) ? 0 : 1);
}

export function wantsMore(worth: Appraisal, show: View, baker: Person): boolean {
  const foe = foeOf(worth, show, baker);
  const odds = nextExchange(worth, show, baker, foe);
  const needed = winsNeeded(show, baker, foe);
  const left = worth.rules.exchangesPerRound - fightIn(show).exchanges;
  let swing = 0;
  if (needed === 0) swing = -odds.lose * (left > 1 ? 1 - odds.win : 1);
  else if (needed > 0 && needed <= left) swing = needed === 1 ? odds.win : odds.win * odds.win;
  return exchangeValue(worth, show, baker, foe, odds) + swing * stake(worth, show, baker, foe) > 0;
}

export function fightingFlourish(worth: Appraisal, show: View, baker: Person): Flourish {
  const signs = worth.wouldSign(baker, baker.skill);
  const last = fightIn(show).exchanges === worth.rules.exchangesPerRound - 1;
  if (!signs && !last) return 'plain';
  const foe = foeOf(worth, show, baker);
  // He sees what the holder has declared, but the holder must fear the worst.
  const foeSigns = foe !== fightIn(show).holder || foe.flourish === 'signature';
  const edge = edgeOver(worth, show, baker, foe) - (foeSigns ? worth.reserve(foe) : 0);
  const plain = worth.odds.ofExchange(edge);
  const best = signs ? worth.odds.ofExchange(edge + worth.reserve(baker)) : plain;
  const needed = winsNeeded(show, baker, foe);

  if (last && baker.tricksLeft > 0 && (needed === 0 || needed === 1)) {
    const risk = needed === 0 ? best.lose : 1 - best.win;
    if (risk * stake(worth, show, baker, foe) > worth.trickCost(show, baker)) return 'trick';
  }
  if (!signs) return 'plain';
  const spare = show.waiting.length === 0 && baker.bp > worth.roundsLeft(show) * worth.rules.signatureCost;
  return spare || (needed >= 0 && best.win - plain.win > WORTH_A_BP) ? 'signature' : 'plain';
}
