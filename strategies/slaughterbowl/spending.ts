import { KEEP, shotStrength } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestDice, bestTry, closingLead, defenceDice, type Position, triesLeft } from './appraisal.js';
import { chanceToReach, pointsFromRestOfShot, pointsFromRestOfTry, pointsFromShot } from './chances.js';
import { TEAM_WEIGHTS as WEIGHTS } from './weights.js';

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
    const yellows = this.yellowsToAdd(day, place, dice);
    return this.worth(day, dice + yellows, 0) - (yellows > 0 ? yellows * this.keptYellow(day, place) : 0);
  }

  yellowsToAdd(day: Position, place: number, dice: number): number {
    const { held } = day.players[place];
    const price = held > 0 ? this.keptYellow(day, place) : 0;
    let best = 0;
    for (let yellows = 1; yellows <= held; yellows++) {
      if (this.worth(day, dice + yellows, 0) - this.worth(day, dice + best, 0) > (yellows - best) * price)
        best = yellows;
    }
    return best;
  }

  moraleDice(day: Position): number {
    const { dice, purpose, against } = day.roll;
    // A test that is likely to pass can wait for a reroll.
    if (purpose === 'test' && against <= 3 * dice) return 0;
    const unaided = this.worth(day, dice, 0);
    let best = 0;
    let most = 0;
    for (let points = 1; points <= day.morale; points++) {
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

  bonusDice(day: Position): number {
    const { dice } = day.roll;
    let added = 0;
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
