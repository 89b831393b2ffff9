import type { Frozen } from '../../sim/api/contract.js';
import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import { isAttacking } from '../../sim/games/bakehouse/picks.js';
import type { Aim, Fight, Flourish } from '../../sim/games/bakehouse/show-state.js';
import type { Appraisal, Person, View } from './appraisal.js';
import type { ExchangeOdds } from './odds.js';

/** A signature move is kept for an exchange whose odds it improves by this much, until BP are about to go spare. */
const WORTH_A_BP = 0.2;

const fightIn = (show: View): Frozen<Fight> => show.fight as Frozen<Fight>;

/** The strongest opponent in the fight. */
function foeOf(show: View, baker: Person): Person {
  const { fighters } = fightIn(show);
  if (fighters.length === 2) return fighters[fighters[0] === baker ? 1 : 0];
  let foe = baker;
  for (let place = 0; place < fighters.length; place++) {
    const other = fighters[place];
    if (other.seat === baker.seat) continue;
    if (foe === baker || other.topMight > foe.topMight) foe = other;
  }
  return foe;
}

/** How much more his team-mates in the fight should add than the foe's. */
function backing(worth: Appraisal, show: View, baker: Person, foe: Person): number {
  const { fighters } = fightIn(show);
  let edge = 0;
  for (let place = 0; place < fighters.length; place++) {
    const other = fighters[place];
    if (other === baker || other === foe) continue;
    if (other.seat === baker.seat) edge += other.might + worth.meanFace;
    else if (other.seat === foe.seat) edge -= other.might + worth.meanFace;
  }
  return Math.round(edge) | 0;
}

/** The bonus that he must match to have an even chance. */
function opposition(worth: Appraisal, show: View, baker: Person, foe: Person, foeSigns: boolean): number {
  const might = foeSigns ? foe.topMight : foe.might;
  return fightIn(show).fighters.length === 2 ? might : might - backing(worth, show, baker, foe);
}

/** The odds of the next exchange, if both use any signature move that they have. */
export function nextExchange(worth: Appraisal, show: View, baker: Person, foe = foeOf(show, baker)): ExchangeOdds {
  return worth.odds.ofExchange(baker.topMight - opposition(worth, show, baker, foe, true));
}

export const dramaValue = (show: View, odds: ExchangeOdds): number => odds.drama * JUDGES_OF_STAGE[show.stage];

/** A favourite takes whichever gains more, and an underdog whichever costs less. */
export function bestAim(worth: Appraisal, show: View, baker: Person): Aim {
  const foe = foeOf(show, baker);
  const odds = nextExchange(worth, show, baker, foe);
  const damage =
    odds.win >= odds.lose ? worth.damageWorth(show, foe, odds.dealt) : -worth.damageWorth(show, baker, odds.taken);
  return dramaValue(show, odds) > damage ? 'drama' : 'damage';
}

/** What hangs on the count of exchanges: the round of whichever of them was set upon. */
function stake(worth: Appraisal, show: View, baker: Person, foe: Person): number {
  if (!worth.rules.winnerBakes || (isAttacking(show, baker) && isAttacking(show, foe))) return 0;
  return worth.usualBake * JUDGES_OF_STAGE[show.stage] + worth.interruption;
}

/** How many more exchanges he must win to get his way: an attacker needs only to stay level. */
function winsNeeded(show: View, baker: Person, foe: Person): number {
  return show.teams[foe.seat].wins - show.teams[baker.seat].wins + (isAttacking(show, baker) ? 0 : 1);
}

export function wantsMore(worth: Appraisal, show: View, baker: Person): boolean {
  const foe = foeOf(show, baker);
  const odds = nextExchange(worth, show, baker, foe);
  if (odds.lose === 0 || odds.win === 0) return odds.win > 0;
  const needed = winsNeeded(show, baker, foe);
  const left = worth.rules.exchangesPerRound - fightIn(show).exchanges;
  let swing = 0;
  if (needed === 0) swing = -odds.lose * (left > 1 ? 1 - odds.win : 1);
  else if (needed > 0 && needed <= left) swing = needed === 1 ? odds.win : odds.win * odds.win;
  return dramaValue(show, odds) + swing * stake(worth, show, baker, foe) > 0;
}

export function fightingFlourish(worth: Appraisal, show: View, baker: Person): Flourish {
  const fight = fightIn(show);
  const signs = worth.wouldSign(baker, baker.skill);
  const mayTrick = baker.tricksLeft > 0 && fight.exchanges === worth.rules.exchangesPerRound - 1;
  if (!signs && !mayTrick) return 'plain';
  const foe = foeOf(show, baker);
  const needed = winsNeeded(show, baker, foe);
  // He sees what the holder has declared, but of anyone else he must fear the worst.
  const against = opposition(worth, show, baker, foe, foe !== fight.holder || foe.flourish === 'signature');
  const best = worth.odds.ofExchange((signs ? baker.topMight : baker.might) - against);

  if (mayTrick && (needed === 0 || needed === 1)) {
    const risk = needed === 0 ? best.lose : 1 - best.win;
    if (risk * stake(worth, show, baker, foe) > worth.trickCost(show, baker)) return 'trick';
  }
  if (!signs) return 'plain';
  if (show.waiting.length === 0 && baker.bp > worth.roundsLeft(show) * worth.rules.signatureCost) return 'signature';
  const plain = worth.odds.ofExchange(baker.might - against);
  return needed >= 0 && best.win - plain.win > WORTH_A_BP ? 'signature' : 'plain';
}
