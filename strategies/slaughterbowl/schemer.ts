import { bestOf, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import { BLACK, EMPTY, RED, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import type { Choice, Day, GmMove, Penalty } from '../../sim/games/slaughterbowl/day.js';
import { shotStrength, strengthOf, yellowsInPlay } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE, only, PLAY_STATS } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { neighboursIn, touches } from '../../sim/games/slaughterbowl/tray.js';
import { PENALTIES } from '../../sim/games/slaughterbowl/turns.js';
import {
  bestDefenceDice,
  bestDice,
  bestTry,
  chanceToReach,
  closingLead,
  defenceDice,
  type Position,
  pointsFromShot,
  triesLeft,
} from './appraisal.js';
import { GM_WEIGHTS as WEIGHTS } from './weights.js';

/** Weighs the schemer's recolourings: a new Black or White die, against two dice lost and a Yellow one given away. */
class Recolouring {
  /** The best recolouring of the position last weighed. */
  colour = BLACK;
  private cell = 0;
  private picked = false;

  // What has been worked out about that position.
  private guardDice = 0;
  private tries = 0;
  private blackGain = 0;
  private whiteGain = 0;
  private blackPipLoss = 0;
  private whiteLoss = 0;

  private surveyedDay: Position | undefined = undefined;
  private surveyedQuestion = 0;

  constructor(private readonly rules: Rules) {}

  /** Whether any recolouring gains more than it costs. */
  pays(day: Position): boolean {
    this.survey(day);
    const cost = this.giftCost(day);
    if (Math.max(this.blackGain, this.whiteGain) + 2 * WEIGHTS.shelter <= cost) return false;
    return this.pickDice(day) > cost;
  }

  bestCell(day: Position, cells: readonly number[]): number {
    this.survey(day);
    if (!this.picked) this.pickDice(day);
    return cells.includes(this.cell) ? this.cell : bestOf(cells, (cell) => -this.lossOf(day, cell));
  }

  /** Picks the two dice that are missed least, and gives what recolouring them gains. */
  private pickDice(day: Position): number {
    const { colours } = day.tray;
    let cheapest = Number.POSITIVE_INFINITY;
    let nextCheapest = Number.POSITIVE_INFINITY;
    let cheapestCell = 0;
    for (let cell = 0; cell < colours.length; cell++) {
      if (colours[cell] === EMPTY || colours[cell] === YELLOW) continue;
      const loss = this.lossOf(day, cell);
      if (loss >= nextCheapest) continue;
      nextCheapest = Math.max(cheapest, loss);
      if (loss < cheapest) {
        cheapest = loss;
        cheapestCell = cell;
      }
    }
    this.cell = cheapestCell;
    this.picked = true;
    const own = colours[cheapestCell];
    this.colour = own === WHITE || (own !== BLACK && this.blackGain >= this.whiteGain) ? BLACK : WHITE;
    return this.gainFrom(this.colour) - cheapest - nextCheapest;
  }

  bestColour(day: Position, colours: readonly number[]): number {
    this.survey(day);
    return bestOf(colours, (colour) => this.gainFrom(colour));
  }

  cheapestDie(day: Position, cells: readonly number[]): number {
    this.survey(day);
    return bestOf(cells, (cell) => -this.lossOf(day, cell));
  }

  private survey(day: Position): void {
    // No die changes between the questions of one recolouring.
    const follows = day.asked !== 'move' && day === this.surveyedDay && day.questions === this.surveyedQuestion + 1;
    this.surveyedDay = day;
    this.surveyedQuestion = day.questions;
    if (follows) return;

    this.picked = false;
    const { counts, totals } = day.tray;
    this.guardDice = bestDefenceDice(day);
    this.tries = Math.min(yellowsInPlay(day) + 1, 4, 2 * (this.rules.roundsPerHalf - day.round));
    let withNewDie = 0;
    for (let face = 1; face <= 6; face++) withNewDie += this.blackWorth(day, totals[BLACK] + face) / 6;
    this.blackGain = withNewDie - this.blackWorth(day, totals[BLACK]);
    // Even under the floor, a Black die is something to build on.
    this.blackPipLoss = Math.max(WEIGHTS.blackPip, this.blackGain / 3.5);
    this.whiteGain = this.whiteWorth(counts[WHITE] + 1);
    this.whiteLoss = this.whiteWorth(counts[WHITE]);
  }

  private gainFrom(colour: number): number {
    return colour === BLACK ? this.blackGain : colour === WHITE ? this.whiteGain : 0;
  }

  /** What is lost with a die. One that is closed in is the better pick, as the team cannot get at what it becomes. */
  private lossOf(day: Position, cell: number): number {
    const { colours, faces, openSides } = day.tray;
    const shelter = openSides[cell] === 0 ? WEIGHTS.shelter : 0;
    if (colours[cell] !== BLACK) return (colours[cell] === WHITE ? this.whiteLoss : 0) - shelter;
    return this.blackPipLoss * faces[cell];
  }

  private blackWorth(day: Position, total: number): number {
    const strength = Math.max(total, this.rules.minimumTotal);
    const thisShot = day.attacked ? 0 : pointsFromShot(this.guardDice, strength + day.bank);
    return thisShot + (this.tries > 0 ? WEIGHTS.blackPip * strength : 0);
  }

  /** What the last of `count` White dice is worth: nothing while they are sure to stay under the floor. */
  private whiteWorth(count: number): number {
    return WEIGHTS.whiteDie * this.tries * Math.max(0, Math.min(1, count - this.rules.minimumTotal / 3.5 + 1));
  }

  private giftCost(day: Position): number {
    if (this.tries === 0) return 0;
    const { players } = day;
    let tryDice = 0;
    for (let place = 0; place < players.length; place++) tryDice = Math.max(tryDice, bestDice(players[place], OFFENCE));
    const gift = bestTry(tryDice, this.rules);
    const longerHalf =
      (WEIGHTS.longerHalf * pointsFromShot(this.guardDice, shotStrength(day, this.rules)) * 4) / players.length;
    return gift - longerHalf - WEIGHTS.chase * closingLead(day);
  }
}

class Schemer implements Strategy<Day, Choice> {
  private readonly recolouring: Recolouring;

  constructor(private readonly rules: Rules) {
    this.recolouring = new Recolouring(rules);
  }

  choose(day: Position, options: readonly Choice[]): Choice {
    if (options.length === 1) return options[0];
    const numbers = options as readonly number[];
    switch (day.asked) {
      case 'move':
        return this.move(day, options as readonly GmMove[]);
      case 'penalty':
        return this.penalty(day, options as readonly Penalty[]);
      case 'recolouredDie':
        return this.recolouring.bestCell(day, numbers);
      case 'colour':
        return this.recolouring.bestColour(day, numbers);
      case 'yellowedDie':
        return this.recolouring.cheapestDie(day, numbers);
      case 'reinforcement':
        return !this.whiteCanTell(day) && options.includes('add Red') ? 'add Red' : options[0];
      default:
        return bestOf(numbers, (cell) => nuisanceAt(day, cell));
    }
  }

  /** Recolours before shooting if that adds to Black, and afterwards otherwise. */
  private move(day: Position, moves: readonly GmMove[]): GmMove {
    const { recolouring } = this;
    // The rules list the attacks first.
    const attacks = moves[1] === 'try to injure' ? 2 : moves[0] === 'recolour' ? 0 : 1;
    if (moves[attacks] === 'recolour' && recolouring.pays(day) && (attacks === 0 || recolouring.colour === BLACK))
      return 'recolour';
    if (attacks < 2) return attacks === 0 ? 'end turn' : moves[0];
    const guard = bestDefenceDice(day);
    const injury =
      (1 - chanceToReach(guard, strengthOf(day, this.rules, RED))) * WEIGHTS.bruise * triesLeft(day, this.rules);
    return pointsFromShot(guard, shotStrength(day, this.rules)) >= injury ? 'shoot' : 'try to injure';
  }

  private penalty(day: Position, penalties: readonly Penalty[]): Penalty {
    const player = day.players[day.actor];
    const strength = shotStrength(day, this.rules);
    const guard = bestDefenceDice(day);
    const nextShot = pointsFromShot(guard, strength);
    // Shooting now empties the bank, which the next shot then misses.
    const shot = pointsFromShot(defenceDice(player), strength) - nextShot + pointsFromShot(guard, strength - day.bank);
    const bank = pointsFromShot(guard, strength + 1) - nextShot;

    const injury = this.injuryWorth(day);
    if (penalties.length < PENALTIES.length) return bestPenalty(penalties, { 'shoot now': shot, bank, injure: injury });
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

const bestPenalty = (penalties: readonly Penalty[], worths: Readonly<Record<Penalty, number>>): Penalty =>
  bestOf(penalties, (penalty) => worths[penalty]);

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
