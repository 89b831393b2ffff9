// When the allrounder fights or revives, and how he fights.
import { bestOf, type Frozen, outOfLine } from '../../sim/api/index.js';
import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import { isAttacking } from '../../sim/games/bakehouse/picks.js';
import { type Aim, type Fight, type Flourish, NOBODY, type Verb } from '../../sim/games/bakehouse/show-state.js';
import { has, listOf, type SmallSet } from '../../sim/games/bakehouse/skills.js';
import type { Appraisal, ExchangeOdds, Person, View } from './appraisal.js';

/** A signature move is kept for an exchange whose odds it improves by this much, until BP are about to go spare. */
const WORTH_A_BP = 0.2;

/** Unlike `includes`, V8 inlines this. */
export function offers(options: readonly string[], word: string): boolean {
  for (let place = 0; place < options.length; place++) if (options[place] === word) return true;
  return false;
}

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

const dramaValue = (show: View, odds: ExchangeOdds): number => odds.drama * JUDGES_OF_STAGE[show.stage];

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

/** Where he would rather do neither, he takes the first on offer, which is `plain` unless that is banned. */
export function fightingFlourish(
  worth: Appraisal,
  show: View,
  baker: Person,
  flourishes: readonly Flourish[],
): Flourish {
  const fight = fightIn(show);
  const signs = worth.wouldSign(baker, baker.skill) && offers(flourishes, 'signature');
  const mayTrick = fight.exchanges === worth.rules.exchangesPerRound - 1 && offers(flourishes, 'trick');
  if (!signs && !mayTrick) return flourishes[0];
  const foe = foeOf(show, baker);
  const needed = winsNeeded(show, baker, foe);
  // He sees what the holder has declared, but of anyone else he must fear the worst.
  const against = opposition(worth, show, baker, foe, foe !== fight.holder || foe.flourish === 'signature');
  const best = worth.odds.ofExchange((signs ? baker.topMight : baker.might) - against);

  if (mayTrick && (needed === 0 || needed === 1)) {
    const risk = needed === 0 ? best.lose : 1 - best.win;
    if (risk * stake(worth, show, baker, foe) > worth.trickCost(show, baker)) return 'trick';
  }
  if (!signs) return flourishes[0];
  if (show.waiting.length === 0 && baker.bp > worth.roundsLeft(show) * worth.rules.signatureCost) return 'signature';
  const plain = worth.odds.ofExchange(baker.might - against);
  return needed >= 0 && best.win - plain.win > WORTH_A_BP ? 'signature' : flourishes[0];
}

/** The chance that a team-mate who wakes with next to no HP is knocked straight out again. */
const RELAPSE = 0.75;
/** A safe lead, in usual bakes: so much for this round, and so much more for each that is left. */
const SAFE_NOW = 0.7;
const SAFE_LATER = 0.07;
/** A chance of being seen off that is too small to weigh. */
const HARDLY = 0.05;

/** Decides what each baker does with a round. */
export class Planner {
  /** Nothing changes while picks are made, so a side's plan serves all its questions in that round of that show. */
  private show: View | undefined = undefined;
  private rounds = 0;
  private seatsPlanned: SmallSet = 0;
  /** By `id`. */
  private readonly targets = [NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY];

  constructor(private readonly worth: Appraisal) {}

  /** Whom he should attack or revive, or `NOBODY` to bake. */
  targetOf(show: View, baker: Person): number {
    if (show.cast.length === 2) return planDuel(this.worth, show, baker);
    if (show !== this.show || show.rounds !== this.rounds) {
      this.show = show;
      this.rounds = show.rounds;
      this.seatsPlanned = 0;
    }
    if (!has(this.seatsPlanned, baker.seat)) this.planSide(show, baker.seat);
    return this.targets[baker.id];
  }

  /** Picks are hidden even from team-mates, so each leaves to those before him the targets that he would give them. */
  private planSide(show: View, seat: number): void {
    const { members } = show.teams[seat];
    let open = worthAttacking(this.worth, show, seat);
    for (let position = 0; position < members.length; position++)
      if (!members[position].conscious) open |= 1 << members[position].id;
    for (let position = 0; position < members.length; position++) {
      const member = members[position];
      const target = member.conscious ? bestTarget(this.worth, show, member, open) : NOBODY;
      if (target !== NOBODY) open &= ~(1 << target);
      this.targets[member.id] = target;
    }
    this.seatsPlanned |= 1 << seat;
  }
}

/** Those of the side to beat, unless his own is safely ahead of it. A round spent on any other side helps a third. */
function worthAttacking(worth: Appraisal, show: View, seat: number): SmallSet {
  const rival = worth.leadingRival(show, seat, NOBODY);
  return rival === NOBODY || isSafe(worth, show, seat, rival) ? 0 : show.teams[rival].ids;
}

/** One against one, a fight that he can hardly lose freezes the score and adds to it, so no bake need be weighed. */
function planDuel(worth: Appraisal, show: View, baker: Person): number {
  const foe = show.cast[show.cast[0] === baker ? 1 : 0];
  if (!foe.conscious) return NOBODY;
  const odds = fightOdds(worth, baker, foe);
  if (!isWorthWeighing(worth, baker, foe, odds) || isSafe(worth, show, baker.seat, foe.seat)) return NOBODY;
  return odds.repelled < HARDLY || attackValue(worth, show, baker, foe, odds) > bakeValue(worth, show, baker)
    ? foe.id
    : NOBODY;
}

function fightOdds(worth: Appraisal, baker: Person, foe: Person): ExchangeOdds {
  return worth.odds.ofExchange(baker.topMight - foe.topMight);
}

function bakeValue(worth: Appraisal, show: View, baker: Person): number {
  return worth.nextBake(show, baker).mean * JUDGES_OF_STAGE[show.stage];
}

/** Not if he would probably be seen off, nor if the foe came for him last round: a baker who wins keeps his round. */
function isWorthWeighing(worth: Appraisal, baker: Person, foe: Person, odds: ExchangeOdds): boolean {
  return !worth.rules.winnerBakes || (odds.repelled <= 0.5 && foe.target !== baker.id);
}

/** With a lead that baking is unlikely to lose, a fight adds nothing: he can always start one if the gap closes. */
function isSafe(worth: Appraisal, show: View, seat: number, rival: number): boolean {
  const rounds =
    (JUDGES_OF_STAGE[show.stage] * SAFE_NOW + worth.roundsLeft(show) * SAFE_LATER) * show.teams[seat].members.length;
  return worth.gap(show, seat, rival) > rounds * worth.usualBake;
}

function bestTarget(worth: Appraisal, show: View, baker: Person, among: SmallSet): number {
  const ids = listOf(among);
  let best = NOBODY;
  let most = 0;
  for (let place = 0; place < ids.length; place++) {
    const other = show.bakers[ids[place]];
    const open = other.seat === baker.seat ? baker.bp >= worth.rules.reviveCost : other.conscious;
    const value = open ? targetValue(worth, show, baker, other) : 0;
    if (value > most) {
      best = other.id;
      most = value;
    }
  }
  return best !== NOBODY && most > bakeValue(worth, show, baker) ? best : NOBODY;
}

/** For when the planned verb is not offered. Each other is worth what its best target is. */
export const bestVerb = outOfLine(
  (worth: Appraisal, show: View, baker: Person, verbs: readonly Verb[]): Verb =>
    bestOf(verbs, (verb) => {
      if (verb === 'bake') return bakeValue(worth, show, baker);
      const targets = show.cast.filter(({ seat, conscious }) =>
        verb === 'attack' ? seat !== baker.seat && conscious : seat === baker.seat && !conscious,
      );
      return Math.max(...targets.map((other) => targetValue(worth, show, baker, other)));
    }),
);

export function targetValue(worth: Appraisal, show: View, baker: Person, other: Person): number {
  if (other.seat === baker.seat) return revivalValue(worth, show, other);
  const odds = fightOdds(worth, baker, other);
  return isWorthWeighing(worth, baker, other, odds) ? attackValue(worth, show, baker, other, odds) : -odds.repelled;
}

/** The round that it may cost the foe, and what the exchanges should bring, less his own interruption. */
function attackValue(worth: Appraisal, show: View, baker: Person, foe: Person, odds: ExchangeOdds): number {
  const { winnerBakes, exchangesPerRound } = worth.rules;
  const stopped = winnerBakes ? 1 - odds.repelled : 1;
  const foesRound = bakeValue(worth, show, foe) + worth.interruption;
  const harm = harmThatCounts(worth, show, baker, foe, stopped * foesRound);
  const damage = odds.win > odds.lose ? worth.damageWorth(show, foe, odds.dealt - odds.taken) : odds.dealt - odds.taken;
  const fighting = (exchangesPerRound * Math.max(damage, dramaValue(show, odds))) / (show.onStage.length - 1);
  return harm + fighting - worth.interruption;
}

/** With several rivals, harm counts in full only while the foe's side stays the one to beat. */
function harmThatCounts(worth: Appraisal, show: View, baker: Person, foe: Person, harm: number): number {
  if (show.onStage.length === 2) return harm;
  const third = worth.leadingRival(show, baker.seat, foe.seat);
  if (third === NOBODY) return harm;
  const inFull = Math.max(0, Math.min(harm, worth.gap(show, foe.seat, third)));
  return inFull + (harm - inFull) / (show.onStage.length - 1);
}

/** The rounds that the mate would sleep through, and the knock-out that a few HP may spare him. */
function revivalValue(worth: Appraisal, show: View, mate: Person): number {
  const left = worth.roundsLeft(show);
  const asleep = Math.min(left, mate.fellAt + worth.rules.wakeAfterRounds - show.rounds);
  const round = worth.usualBake * JUDGES_OF_STAGE[show.stage] + worth.interruption;
  return worth.interruption + (asleep + (left > asleep + 1 ? RELAPSE : 0)) * round;
}
