import type { Frozen } from '../../sim/engine/contract.js';
import { range } from '../../sim/engine/draw.js';
import { sumChances } from '../../sim/engine/odds.js';
import { type Day, GM, TEAM } from '../../sim/games/slaughterbowl/day.js';
import { DEFENCE, diceFor, type Player, type StatSet, uninjured } from '../../sim/games/slaughterbowl/players.js';

export type Position = Frozen<Day>;

/** A bigger handful is judged as if it were this one. */
const MOST_DICE = 40;
const TARGETS = 256;

const AT_LEAST = new Float64Array((MOST_DICE + 1) * TARGETS);
for (const dice of range(MOST_DICE + 1)) {
  sumChances(dice, 6).reduceRight((tail, chance, total) => {
    AT_LEAST[dice * TARGETS + total] = tail + chance;
    return tail + chance;
  }, 0);
}

/** The chance that some d6 add up to a whole number or more. */
export function chanceToReach(dice: number, target: number): number {
  return AT_LEAST[Math.min(dice, MOST_DICE) * TARGETS + Math.max(0, Math.min(target, TARGETS - 1))];
}

/** The points to expect from trying to score with some dice, on top of `showing` already rolled. */
export function pointsFromTry(dice: number, white: number, showing = 0): number {
  return chanceToReach(dice, white + 1 - showing) + chanceToReach(dice, 2 * white - showing);
}

/** The points to expect from a shot at a defender with some dice, on top of `showing` already rolled. */
export function pointsFromShot(dice: number, black: number, showing = 0): number {
  return 2 - chanceToReach(dice, black - showing) - chanceToReach(dice, (black >> 1) + 1 - showing);
}

/** A player's highest printed stat of some kind that is not injured, or 0. */
export function bestRating(player: Frozen<Player>, among: StatSet): number {
  const stats = uninjured(player, among);
  let best = 0;
  for (let index = 0; index < stats.length; index++) best = Math.max(best, player.stats[stats[index]]);
  return best;
}

/** The dice of his best such stat, or 0. */
export function bestDice(player: Frozen<Player>, among: StatSet): number {
  const rating = bestRating(player, among);
  return rating === 0 ? 0 : diceFor(player, rating);
}

export function defenceDice(player: Frozen<Player>): number {
  return diceFor(player, bestRating(player, DEFENCE));
}

export function bestDefenceDice({ players }: Position): number {
  let best = 0;
  for (let place = 0; place < players.length; place++) best = Math.max(best, defenceDice(players[place]));
  return best;
}

/** The team's lead, from -1 to 1, once the end of the half is the end of the game. */
export function closingLead({ half, points }: Position): number {
  return half === 1 ? 0 : Math.max(-1, Math.min(1, (points[TEAM] - points[GM]) / 2));
}

/** The first of the options that `worth` rates highest. */
export function bestOf<T>(options: readonly T[], worth: (option: T) => number): T {
  let best = options[0];
  let most = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < options.length; index++) {
    const value = worth(options[index]);
    if (value > most) {
      best = options[index];
      most = value;
    }
  }
  return best;
}
