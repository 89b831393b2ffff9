import type { Strategy } from '../../sim/api/contract.js';
import type { StrategyDefinition } from '../../sim/api/definition.js';
import { BLACK, RED, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import {
  type Choice,
  type Day,
  type GmMove,
  type Penalty,
  shotStrength,
  strengthOf,
  yellowsInPlay,
} from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE, only, PLAY_STATS } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { touches } from '../../sim/games/slaughterbowl/shapes.js';
import { neighboursIn } from '../../sim/games/slaughterbowl/tray.js';
import { bestOf } from '../best-of.js';
import { bestDefenceDice, bestDice, bestTry, defenceDice, type Position, triesLeft } from './appraisal.js';
import { chanceToReach, pointsFromShot } from './chances.js';
import { Recolouring } from './recolouring.js';
import { GM_WEIGHTS as WEIGHTS } from './weights.js';

class Schemer implements Strategy<Day, Choice> {
  private readonly recolouring: Recolouring;

  constructor(private readonly rules: Rules) {
    this.recolouring = new Recolouring(rules);
  }

  choose(day: Position, options: readonly Choice[]): Choice {
    const numbers = options as readonly number[];
    switch (day.asked) {
      case 'move':
        return this.move(day, options.includes('recolour'));
      case 'penalty':
        return this.penalty(day);
      case 'recolouredDie':
        return this.recolouring.bestCell(day);
      case 'colour':
        return this.recolouring.bestColour(day, numbers);
      case 'yellowedDie':
        return this.recolouring.cheapestDie(day, numbers);
      case 'reinforcement':
        return this.whiteCanTell(day) ? 'add White' : 'add Red';
      default:
        return bestOf(numbers, (cell) => nuisanceAt(day, cell));
    }
  }

  /** Recolours before shooting if that adds to Black, and afterwards otherwise. */
  private move(day: Position, canRecolour: boolean): GmMove {
    const { recolouring } = this;
    if (canRecolour && recolouring.pays(day) && (day.attacked || recolouring.colour === BLACK)) return 'recolour';
    if (day.attacked) return 'end turn';
    const guard = bestDefenceDice(day);
    const injury =
      (1 - chanceToReach(guard, strengthOf(day, this.rules, RED))) * WEIGHTS.bruise * triesLeft(day, this.rules);
    return pointsFromShot(guard, shotStrength(day, this.rules)) >= injury ? 'shoot' : 'try to injure';
  }

  private penalty(day: Position): Penalty {
    const player = day.players[day.actor];
    const strength = shotStrength(day, this.rules);
    const guard = bestDefenceDice(day);
    const nextShot = pointsFromShot(guard, strength);
    // Shooting now empties the bank, which the next shot then misses.
    const shot = pointsFromShot(defenceDice(player), strength) - nextShot + pointsFromShot(guard, strength - day.bank);
    const bank = pointsFromShot(guard, strength + 1) - nextShot;

    const injury = this.injuryWorth(day);
    if (shot >= bank && shot >= injury) return 'shoot now';
    return bank > injury ? 'bank' : 'injure';
  }

  /** What it would cost the team to lose the stat just tested: dice off later rolls, and off tries with the Yellow in hand. */
  private injuryWorth(day: Position): number {
    const player = day.players[day.actor];
    if (player.healsQuickly) return 0;
    const spared = ~only(day.roll.stat);
    const offence = bestDice(player, OFFENCE);
    const offenceLeft = bestDice(player, OFFENCE & spared);
    const lostDice = Math.max(
      bestDice(player, PLAY_STATS) - bestDice(player, PLAY_STATS & spared),
      offence - offenceLeft,
    );
    const spoiltTry = bestTry(offence, this.rules) - bestTry(offenceLeft, this.rules);
    return (WEIGHTS.bruise + WEIGHTS.lostDie * lostDice) * triesLeft(day, this.rules) + spoiltTry * player.held;
  }

  /** Whether White could pass the floor before the last try, with a die added after every score. */
  private whiteCanTell(day: Position): boolean {
    return 6 * (day.tray.counts[WHITE] + yellowsInPlay(day)) > this.rules.minimumTotal;
  }
}

/** A new die is best where it is closed in, shuts others in, and makes no White group. */
function nuisanceAt({ tray }: Position, cell: number): number {
  const { colours, openSides } = tray;
  let nuisance = 4 * +(openSides[cell] === 0);
  const neighbours = neighboursIn(tray)[cell];
  for (let side = 0; side < neighbours.length; side++) {
    const other = neighbours[side];
    nuisance += 2 * (+(openSides[other] === 1) & +(colours[other] >= BLACK) & +(colours[other] <= YELLOW));
  }
  return nuisance - 3 * +touches(tray, colours, cell, WHITE);
}

export const schemer: StrategyDefinition<Rules, Day, Choice> = {
  description:
    'Weighs shots, injuries and the bank by their odds, and recolours when that gains more than it gives away.',
  create: ({ rules }) => new Schemer(rules),
};
