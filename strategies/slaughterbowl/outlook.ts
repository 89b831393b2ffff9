import { BLACK, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { strengthOf } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE, testStats } from '../../sim/games/slaughterbowl/players.js';
import { firstYellowDice, type Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestDefenceDice, bestDice, bestTry, type Position, triesLeft } from './appraisal.js';
import { chanceToReach, pointsFromShot, pointsFromTry } from './chances.js';
import type { Spending } from './spending.js';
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
