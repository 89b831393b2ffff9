import { sumChances } from '../../sim/api/dice.js';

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
