// The odds of rolls, and what both sides read from a position.
import { type Frozen, sumChances } from '../../sim/api/index.js';
import { type Day, GM, TEAM, yellowsInPlay } from '../../sim/games/slaughterbowl/day.js';
import { DEFENCE, diceFor, type Player, type StatSet } from '../../sim/games/slaughterbowl/players.js';
import { firstYellowDice, type Rules } from '../../sim/games/slaughterbowl/rules.js';

/** Tables have a row of 256 totals for each of 0 to 40 dice, and judge anything bigger as the last. Literals are faster here. */
const placeOf = (dice: number, total: number): number => (Math.min(dice, 40) << 8) | Math.min(total, 255);
const diceAt = (place: number): number => place >> 8;
const totalAt = (place: number): number => place & 255;

const REACHING = new Float64Array(41 << 8);
for (let dice = 0; dice <= diceAt(REACHING.length - 1); dice++) {
  const chances = sumChances(dice, 6);
  for (let total = 6 * dice; total >= 0; total--)
    REACHING[placeOf(dice, total)] = chances[total] + REACHING[placeOf(dice, total + 1)];
}

/** The chance that some d6 add up to a whole number or more. */
export function chanceToReach(dice: number, target: number): number {
  return REACHING[placeOf(dice, Math.max(0, target))];
}

/** The points to expect from a try with `dice` still to be thrown on top of `showing`. */
export function pointsFromRestOfTry(dice: number, white: number, showing: number): number {
  return chanceToReach(dice, white + 1 - showing) + chanceToReach(dice, 2 * white - showing);
}

/** The points to expect from a shot, with the defender's `dice` still to be thrown on top of `showing`. */
export function pointsFromRestOfShot(dice: number, black: number, showing: number): number {
  return 2 - chanceToReach(dice, black - showing) - chanceToReach(dice, (black >> 1) + 1 - showing);
}

const TRIES = REACHING.map((_, place) => pointsFromRestOfTry(diceAt(place), totalAt(place), 0));
const SHOTS = REACHING.map((_, place) => pointsFromRestOfShot(diceAt(place), totalAt(place), 0));

export const pointsFromTry = (dice: number, white: number): number => TRIES[placeOf(dice, white)];
export const pointsFromShot = (dice: number, black: number): number => SHOTS[placeOf(dice, black)];

export type Position = Frozen<Day>;

/** A player's highest printed stat of some kind that is not injured, or 0. */
export function bestRating(player: Frozen<Player>, among: StatSet): number {
  return player.highest[among & ~player.injured];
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

/** What a try with an offence stat of this many dice would bring, once White is down to the floor. */
export function bestTry(dice: number, rules: Rules): number {
  return dice === 0 ? 0 : pointsFromTry(dice + firstYellowDice(rules), rules.minimumTotal);
}

/** How many more tries the half will see. Past a few, it makes no difference to a plan. */
export function triesLeft(day: Position, { roundsPerHalf }: Rules): number {
  return Math.min(yellowsInPlay(day), 2 * (roundsPerHalf - day.round) + 1, 4);
}

/** The team's lead, from -1 to 1, once the end of the half is the end of the game. */
export function closingLead({ half, points }: Position): number {
  return half === 1 ? 0 : Math.max(-1, Math.min(1, (points[TEAM] - points[GM]) / 2));
}
