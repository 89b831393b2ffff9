import { BLACK, EMPTY, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { shotStrength, yellowsInPlay } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestOf } from '../best-of.js';
import { bestDefenceDice, bestDice, bestTry, closingLead, type Position } from './appraisal.js';
import { pointsFromShot } from './chances.js';
import { GM_WEIGHTS as WEIGHTS } from './weights.js';

/** Weighs the schemer's recolourings: a new Black or White die, against two dice lost and a Yellow one given away. */
export class Recolouring {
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

  bestCell(day: Position): number {
    this.survey(day);
    if (!this.picked) this.pickDice(day);
    return this.cell;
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
