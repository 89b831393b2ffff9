import type { Frozen } from '../../sim/api/contract.js';
import { type Day, GM, TEAM, yellowsInPlay } from '../../sim/games/slaughterbowl/day.js';
import { DEFENCE, diceFor, type Player, type StatSet } from '../../sim/games/slaughterbowl/players.js';
import { firstYellowDice, type Rules } from '../../sim/games/slaughterbowl/rules.js';
import { pointsFromTry } from './chances.js';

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
