// What the playmaker takes things to be worth: changes to the tray, and what it could add to a roll.
import { BLACK, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { KEEP, shotStrength, strengthOf } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE, testStats } from '../../sim/games/slaughterbowl/players.js';
import { firstYellowDice, type Rules } from '../../sim/games/slaughterbowl/rules.js';
import {
  bestDefenceDice,
  bestDice,
  bestTry,
  chanceToReach,
  closingLead,
  defenceDice,
  type Position,
  pointsFromRestOfShot,
  pointsFromRestOfTry,
  pointsFromShot,
  pointsFromTry,
  triesLeft,
} from './appraisal.js';
import { TEAM_WEIGHTS as WEIGHTS } from './weights.js';

/** A gain smaller than this is not worth a turn. */
export const TRIFLE = 0.005;

/** What changes to the tray are worth to the player whose turn it is, in the position last surveyed. */
export class Outlook {
  testDice = 0;
  private tryDice = 0;
  private guardDice = 0;
  private black = 0;
  private white = 0;
  private bank = 0;
  private threat = 0;
  private opening = 0;
  private failure = 0;
  private yellowWorth = 0;
  private whiteDieWorth = 0;
  private surplusWhites = 0;

  constructor(
    private readonly rules: Rules,
    private readonly spending: Spending,
  ) {}

  survey(day: Position): void {
    const { rules } = this;
    const player = day.players[day.actor];
    const offence = bestDice(player, OFFENCE);
    this.testDice = bestDice(player, testStats(rules));
    this.tryDice = Math.max(1, offence) + firstYellowDice(rules);
    this.guardDice = bestDefenceDice(day);
    this.black = day.tray.totals[BLACK];
    this.white = strengthOf(day, rules, WHITE);
    this.bank = day.bank;
    this.threat = this.threatFrom(this.black);
    this.opening = pointsFromTry(this.tryDice, this.white);
    this.failure = this.spending.failure(day);

    // A poor scorer leaves the Yellow dice to others, though he can still defend with them.
    const aptitude = Math.min(1, WEIGHTS.poorScorer + 2 * bestTry(offence, rules));
    this.yellowWorth = Math.max(2 * TRIFLE, WEIGHTS.takingYellow * aptitude - WEIGHTS.fullHand * player.held);
    this.whiteDieWorth = WEIGHTS.whiteDie * triesLeft(day, rules);
    const harmlessWhites = Math.max(0, rules.minimumTotal / 3.5 + WEIGHTS.spareWhites);
    this.surplusWhites = Math.max(0, day.tray.counts[WHITE] - harmlessWhites);
  }

  /** Trying to score, with the best number of further Yellow dice. */
  tryWorth(day: Position): number {
    const price = this.spending.keptYellow(day, day.actor);
    let best = Number.NEGATIVE_INFINITY;
    for (let spent = 1; spent <= day.players[day.actor].held; spent++) {
      best = Math.max(best, pointsFromTry(this.tryDice + spent - 1, this.white) - spent * price);
    }
    return best + WEIGHTS.tempo;
  }

  /** Trying to remove the dice in the first `count` of `cells`. */
  removalWorth({ tray: { colours, faces } }: Position, cells: readonly number[], count: number): number {
    let sum = 0;
    let blackPips = 0;
    let whitePips = 0;
    let whites = 0;
    let yellows = 0;
    for (let index = 0; index < count; index++) {
      const face = faces[cells[index]];
      const colour = colours[cells[index]];
      sum += face;
      blackPips += face * +(colour === BLACK);
      whitePips += face * +(colour === WHITE);
      whites += +(colour === WHITE);
      yellows += +(colour === YELLOW);
    }
    const thinning =
      (blackPips > 0 ? this.blackRelief(blackPips) : 0) + (whites > 0 ? this.whitesGone(whites, whitePips) : 0);
    return this.testWorth(sum, thinning + yellows * this.yellowWorth);
  }

  /** What it would gain to remove one die. */
  dieGain(colour: number, face: number): number {
    if (colour === YELLOW) return this.yellowWorth;
    if (colour === BLACK) return this.blackRelief(face);
    return colour === WHITE ? this.whitesGone(1, face) : 0;
  }

  /** The chance of passing times the gain, less the chance of failing times the shot that follows. */
  testWorth(target: number, gain: number): number {
    const chance = chanceToReach(this.testDice, target);
    return gain < TRIFLE ? WEIGHTS.idling - 1 + chance : chance * gain - (1 - chance) * this.failure;
  }

  blackRelief(pips: number): number {
    return this.threat - this.threatFrom(this.black - pips);
  }

  /** White is rerolled after every try, so its faces help the next one only. */
  whiteRelief(pips: number): number {
    const white = Math.max(this.white - pips, this.rules.minimumTotal);
    return WEIGHTS.nextTry * (pointsFromTry(this.tryDice, white) - this.opening);
  }

  private whitesGone(count: number, pips: number): number {
    return this.whiteDieWorth * Math.min(count, this.surplusWhites) + this.whiteRelief(pips);
  }

  private threatFrom(black: number): number {
    const strength = Math.max(black, this.rules.minimumTotal);
    const nextShot = pointsFromShot(this.guardDice, strength + this.bank);
    return WEIGHTS.headroom * black + WEIGHTS.blackPip * strength + WEIGHTS.nextShot * nextShot;
  }
}

/** The playmaker adds Yellow dice, morale and supplies to a roll whenever they bring more than they would later. */
export class Spending {
  constructor(
    private readonly rules: Rules,
    private readonly lingering: number,
  ) {}

  /** What a Yellow die is worth if it stays in a player's hand. */
  keptYellow(day: Position, place: number): number {
    if (day.round === this.rules.roundsPerHalf) return 0;
    const worth = WEIGHTS.keptYellow * bestTry(bestDice(day.players[place], OFFENCE), this.rules);
    return worth - WEIGHTS.haste * closingLead(day);
  }

  /** What the shot after a failed test would cost. */
  failure(day: Position): number {
    return WEIGHTS.failure * pointsFromShot(defenceDice(day.players[day.actor]), shotStrength(day, this.rules));
  }

  /** The worth of the roll in hand to a player with `dice` of his own, if he adds the best number of Yellow dice. */
  worthWithYellows(day: Position, place: number, dice: number): number {
    const yellows = this.yellowsToAdd(day, place, dice, 0);
    return this.worth(day, dice + yellows, 0) - (yellows > 0 ? yellows * this.keptYellow(day, place) : 0);
  }

  /** Here and below, `fewest` is the least that he may add. */
  yellowsToAdd(day: Position, place: number, dice: number, fewest: number): number {
    const { held } = day.players[place];
    const price = held > 0 ? this.keptYellow(day, place) : 0;
    let best = fewest;
    for (let yellows = fewest + 1; yellows <= held; yellows++) {
      if (this.worth(day, dice + yellows, 0) - this.worth(day, dice + best, 0) > (yellows - best) * price)
        best = yellows;
    }
    return best;
  }

  moraleDice(day: Position, fewest: number): number {
    const { dice, purpose, against } = day.roll;
    // A test that is likely to pass can wait for a reroll.
    if (purpose === 'test' && against <= 3 * dice) return fewest;
    const unaided = this.worth(day, dice, 0);
    let best = fewest;
    let most = fewest === 0 ? 0 : Number.NEGATIVE_INFINITY;
    for (let points = Math.max(1, fewest); points <= day.morale; points++) {
      const gain = this.worth(day, dice + points, 0) - unaided - points * WEIGHTS.patience;
      if (gain <= most) continue;
      const profit = gain - this.moralePrice(day, points);
      if (profit > most) {
        best = points;
        most = profit;
      }
    }
    return best;
  }

  bonusDice(day: Position, fewest: number): number {
    const { dice } = day.roll;
    let added = fewest;
    while (
      added < day.bonusDice &&
      this.worth(day, dice + added + 1, 0) - this.worth(day, dice + added, 0) >
        this.sparePrice(day, day.bonusDice - added)
    )
      added++;
    return added;
  }

  bennieReroll(day: Position, lowest: number): number {
    return this.rerollGain(day, lowest) > this.sparePrice(day, day.bennies) ? lowest : KEEP;
  }

  /** `lowest` is the lowest face of the roll, which is always the best to throw again. */
  moraleReroll(day: Position, lowest: number): number {
    const gain = this.rerollGain(day, lowest);
    return gain > 1e-9 && gain > this.moralePrice(day, 1) ? lowest : KEEP;
  }

  private rerollGain(day: Position, face: number): number {
    const { total } = day.roll;
    return this.worth(day, 1, total - face) - this.worth(day, 0, total);
  }

  /** One of `stock` bennies or bonus dice. They last the game, so they get cheaper as it runs out. */
  private sparePrice(day: Position, stock: number): number {
    return (WEIGHTS.spare * (triesLeft(day, this.rules) + (day.half === 1 ? day.opponent.yellow : 0))) / (1 + stock);
  }

  /** Morale refills at half-time, so it gets cheaper as the Yellow dice or the rounds run out. */
  private moralePrice(day: Position, points: number): number {
    const left = triesLeft(day, this.rules);
    const price = (points * WEIGHTS.morale * left) / Math.max(1, day.morale - points);
    return points < day.morale
      ? price
      : price + this.lingering + WEIGHTS.condition * (day.half === 1 ? left + day.opponent.yellow : left);
  }

  /** What the roll in hand is worth to the team, with `dice` still to be thrown on top of `showing`. */
  private worth(day: Position, dice: number, showing: number): number {
    const { purpose, against } = day.roll;
    if (purpose === 'score') return pointsFromRestOfTry(dice, against, showing);
    if (purpose === 'shot') return -pointsFromRestOfShot(dice, against, showing);
    const risk = 1 - chanceToReach(dice, against - showing);
    if (risk < 1e-9) return 0;
    return -risk * (purpose === 'injury' ? WEIGHTS.injury : WEIGHTS.testPrize + this.failure(day));
  }
}
