import { strengthOf, type Verb, yellowsInPlay } from '../../sim/games/slaughterbowl/day.js';
import { OFFENCE, testStats } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { groupAt, inGroup, inRun, runsThrough, type Shape } from '../../sim/games/slaughterbowl/shapes.js';
import { BLACK, neighboursIn, WHITE, YELLOW } from '../../sim/games/slaughterbowl/tray.js';
import { bestDefenceDice, bestDice, chanceToReach, type Position, pointsFromShot, pointsFromTry } from './appraisal.js';
import type { Spending } from './spending.js';
import { TEAM_WEIGHTS as WEIGHTS } from './weights.js';

export const ANY_CELL = -1;

/** A gain smaller than this is not worth a turn. */
const TRIFLE = 0.005;

/** Finds the play that gains most: the chance of passing times the better tray, less the chance of failing times the shot. */
export class PlayFinder {
  /** The best play of the last search. */
  verb: Verb = 'reroll';
  cell = 0;
  shape: Shape = 'die';
  private worth = 0;

  // What the search in hand has worked out about the position.
  private testDice = 0;
  private tryDice = 0;
  private guardDice = 0;
  private failure = 0;
  private yellowWorth = 0;
  private whiteDieWorth = 0;
  private surplusWhites = 0;
  private threat = 0;
  private opening = 0;
  private anyBuried = false;

  constructor(
    private readonly rules: Rules,
    private readonly spending: Spending,
  ) {}

  /** Searches the plays that use one of `verbs` and, unless it is `ANY_CELL`, that start from `onlyCell`. */
  search(day: Position, verbs: readonly Verb[], onlyCell: number): void {
    const cells = onlyCell === ANY_CELL ? day.tray.open : [onlyCell];
    this.survey(day);
    this.worth = Number.NEGATIVE_INFINITY;
    this.consider(verbs.includes('shift') ? 'shift' : verbs[0], cells[0], 'die', WEIGHTS.idling);
    if (verbs.includes('score')) this.consider('score', ANY_CELL, 'die', this.tryWorth(day));
    if (verbs.includes('remove')) this.considerRemovals(day, cells);
    if (verbs.includes('reroll')) this.considerTurning(day, cells, 'reroll');
    if (verbs.includes('shift')) this.considerTurning(day, cells, 'shift');
  }

  /** What trying to remove some dice is worth, in the position last searched. */
  removalWorth(day: Position, cells: readonly number[]): number {
    const { colours, faces } = day.tray;
    let sum = 0;
    let blackPips = 0;
    let whitePips = 0;
    let whites = 0;
    let gain = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      sum += faces[cell];
      if (colours[cell] === BLACK) blackPips += faces[cell];
      else if (colours[cell] === YELLOW) gain += this.yellowWorth;
      else if (colours[cell] === WHITE) {
        whitePips += faces[cell];
        whites++;
      }
      if (this.anyBuried && unearths(day, cell)) gain += WEIGHTS.unearthing;
    }
    if (blackPips > 0) gain += this.blackRelief(day, blackPips);
    if (whites > 0)
      gain += this.whiteDieWorth * Math.min(whites, this.surplusWhites) + this.whiteRelief(day, whitePips);
    const chance = chanceToReach(this.testDice, sum);
    return gain < TRIFLE ? WEIGHTS.idling - 1 + chance : chance * gain - (1 - chance) * this.failure;
  }

  private survey(day: Position): void {
    const { rules, spending } = this;
    const { tray } = day;
    const player = day.players[day.actor];
    const roundsLeft = rules.roundsPerHalf - day.round;
    const tries = Math.min(yellowsInPlay(day), 2 * roundsLeft + 1);
    this.testDice = bestDice(player, testStats(rules));
    this.tryDice = Math.max(1, bestDice(player, OFFENCE)) + +rules.firstYellowRolls;
    this.guardDice = bestDefenceDice(day);
    this.failure = spending.failure(day);
    const aptitude = Math.min(1, 0.3 + 1.4 * spending.bestTry(day, day.actor));
    this.yellowWorth = Math.max(2 * TRIFLE, WEIGHTS.takingYellow * aptitude - WEIGHTS.fullHand * player.held);
    this.whiteDieWorth = (WEIGHTS.whiteDie * Math.min(tries, 4)) / 4;
    this.surplusWhites = Math.max(0, tray.counts[WHITE] - Math.max(0, rules.minimumTotal / 3.5 + WEIGHTS.spareWhites));
    this.threat = this.threatFrom(day, tray.totals[BLACK]);
    this.opening = pointsFromTry(this.tryDice, strengthOf(day, rules, WHITE));
    let buried = tray.counts[YELLOW];
    for (let index = 0; index < tray.open.length; index++) buried -= +(tray.colours[tray.open[index]] === YELLOW);
    this.anyBuried = buried > 0;
  }

  private consider(verb: Verb, cell: number, shape: Shape, worth: number): void {
    if (worth <= this.worth) return;
    this.verb = verb;
    this.cell = cell;
    this.shape = shape;
    this.worth = worth;
  }

  private considerRemovals(day: Position, cells: readonly number[]): void {
    const { tray } = day;
    const { colours, faces } = tray;
    // A test for more than this fails more often than not.
    const reach = 3.5 * this.testDice;
    const blackMatters = tray.totals[BLACK] > this.rules.minimumTotal;
    const whiteMatters = this.surplusWhites > 0 || tray.totals[WHITE] > this.rules.minimumTotal;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      const colour = colours[cell];
      const wanted = colour === YELLOW || (colour === BLACK && blackMatters) || (colour === WHITE && whiteMatters);
      if (!wanted && !(this.anyBuried && unearths(day, cell))) continue;
      this.consider('remove', cell, 'die', this.removalWorth(day, [cell]));
      if (!wanted) continue;
      if (inGroup(tray, colours, cell))
        this.consider('remove', cell, 'colour group', this.removalWorth(day, groupAt(tray, colours, cell)));
      if (2 * faces[cell] <= reach && inGroup(tray, faces, cell))
        this.consider('remove', cell, 'number group', this.removalWorth(day, groupAt(tray, faces, cell)));
      if (Math.max(6, 3 * faces[cell] - 3) <= reach && inRun(tray, cell)) {
        for (const run of runsThrough(tray, cell)) this.consider('remove', cell, 'run', this.removalWorth(day, run));
      }
    }
  }

  /** Turns the highest Black or White die down, which needs no test. A reroll is taken to show a 4. */
  private considerTurning(day: Position, cells: readonly number[], verb: 'reroll' | 'shift'): void {
    const { colours, faces } = day.tray;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      const drop = verb === 'shift' ? +(faces[cell] > 1) : faces[cell] - 4;
      if (drop <= 0 || colours[cell] > WHITE) continue;
      const gain = colours[cell] === BLACK ? this.blackRelief(day, drop) : this.whiteRelief(day, drop);
      if (gain >= TRIFLE) this.consider(verb, cell, 'die', gain);
    }
  }

  private tryWorth(day: Position): number {
    const white = strengthOf(day, this.rules, WHITE);
    const price = this.spending.keptYellow(day, day.actor);
    let best = Number.NEGATIVE_INFINITY;
    for (let spent = 1; spent <= day.players[day.actor].held; spent++) {
      best = Math.max(best, pointsFromTry(this.tryDice + spent - 1, white) - spent * price);
    }
    return best + WEIGHTS.tempo;
  }

  private threatFrom(day: Position, black: number): number {
    const strength = Math.max(black, this.rules.minimumTotal);
    return WEIGHTS.blackPip * strength + WEIGHTS.nextShot * pointsFromShot(this.guardDice, strength + day.bank);
  }

  private blackRelief(day: Position, pips: number): number {
    return this.threat - this.threatFrom(day, day.tray.totals[BLACK] - pips);
  }

  /** White is rerolled after every try, so its faces help the next one only. */
  private whiteRelief(day: Position, pips: number): number {
    const white = Math.max(day.tray.totals[WHITE] - pips, this.rules.minimumTotal);
    return WEIGHTS.nextTry * (pointsFromTry(this.tryDice, white) - this.opening);
  }
}

/** Whether removing a die would open a Yellow one. */
function unearths({ tray }: Position, cell: number): boolean {
  const neighbours = neighboursIn(tray)[cell];
  for (let side = 0; side < neighbours.length; side++) {
    if (tray.colours[neighbours[side]] === YELLOW && tray.openSides[neighbours[side]] === 0) return true;
  }
  return false;
}
