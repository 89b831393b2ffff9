import { bestOf, outOfLine, range, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import { BLACK, RED, WHITE, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { type Choice, type Day, KEEP, type Verb } from '../../sim/games/slaughterbowl/day.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import {
  COLOUR_GROUP,
  gatherGroup,
  groupAt,
  LARGEST_TRAY,
  NUMBER_GROUP,
  neighboursIn,
  newGroup,
  RUN,
  runsThrough,
  type Shape,
  shapeSetAt,
  sumOf,
} from '../../sim/games/slaughterbowl/tray.js';
import { defenceDice, type Position } from './appraisal.js';
import { Outlook, Spending, TRIFLE } from './outlook.js';
import { TEAM_WEIGHTS as WEIGHTS } from './weights.js';

const ANY_CELL = -1;

/** The face that a reroll is taken to show. */
const REROLLED = 4;

const highestIn = (faces: number): number => 31 - Math.clz32(faces);
const lowestIn = (faces: number): number => highestIn(faces & -faces);

/** Finds the play that is worth most to the player whose turn it is. */
class PlayFinder {
  /** The best play of the last search. */
  verb: Verb = 'reroll';
  cell = 0;
  shape: Shape = 'die';
  private worth = 0;

  /** The dice on offer, each at `8 * colour + face`: a bit for each, and a cell that holds it. */
  private offered = 0;
  private readonly cellWith = new Uint8Array(32);
  private readonly group = newGroup();
  private readonly focused = newGroup();
  /** By cell: the last search that weighed its colour group, so that each group is weighed once. */
  private readonly groupedIn = range(LARGEST_TRAY ** 2).fill(0);
  private searches = 0;

  constructor(readonly outlook: Outlook) {}

  /** Searches the plays that use one of `verbs` and start from one of `cells`. */
  search(day: Position, verbs: readonly Verb[], cells: readonly number[]): void {
    this.searches++;
    this.outlook.survey(day);
    this.noteOffers(day, cells);
    this.worth = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < verbs.length; index++) {
      const verb = verbs[index];
      if (verb === 'score') this.consider(verb, ANY_CELL, 'die', this.outlook.tryWorth(day));
      else if (verb === 'remove') this.considerRemovals(day, cells);
      else if (verb !== 'swap') this.considerTurning(verb, cells[0]);
    }
  }

  private noteOffers({ tray: { colours, faces } }: Position, cells: readonly number[]): void {
    const { cellWith } = this;
    let offered = 0;
    for (let index = cells.length - 1; index >= 0; index--) {
      const cell = cells[index];
      const die = 8 * colours[cell] + faces[cell];
      offered |= 1 << die;
      cellWith[die] = cell;
    }
    this.offered = offered;
  }

  /** A bit for each face on offer in a colour. */
  private facesOf(colour: number): number {
    return (this.offered >> (8 * colour)) & 255;
  }

  private consider(verb: Verb, cell: number, shape: Shape, worth: number): void {
    if (worth <= this.worth) return;
    this.verb = verb;
    this.cell = cell;
    this.shape = shape;
    this.worth = worth;
  }

  /** Groups are sought only from the colour of the best single removal: others cost time, and hardly ever win. */
  private considerRemovals(day: Position, cells: readonly number[]): void {
    const { tray } = day;
    let best = Number.NEGATIVE_INFINITY;
    let focus = BLACK;
    for (let colour = BLACK; colour <= RED; colour++) {
      const worth = this.considerSingles(colour);
      if (worth <= best) continue;
      best = worth;
      focus = colour;
    }
    if (this.facesOf(YELLOW) === 0 && tray.counts[YELLOW] > 0 && (cells === tray.open || noYellowIsOpen(tray)))
      this.considerDigging(day, cells);
    if (this.verb === 'remove' && tray.colours[this.cell] !== focus) this.considerShapes(day, this.cell);
    const { focused } = this;
    let count = 0;
    for (let index = 0; index < cells.length; index++) {
      focused[count] = cells[index];
      count += +(tray.colours[cells[index]] === focus);
    }
    for (let index = 0; index < count; index++) this.considerShapes(day, focused[index]);
  }

  /** Black and White are tried from the highest face down, until the safer test no longer makes up for the pips. */
  private considerSingles(colour: number): number {
    const { outlook } = this;
    let faces = this.facesOf(colour);
    let best = Number.NEGATIVE_INFINITY;
    while (faces !== 0) {
      const face = colour > WHITE ? lowestIn(faces) : highestIn(faces);
      const worth = outlook.testWorth(face, outlook.dieGain(colour, face));
      if (worth <= best) break;
      best = worth;
      this.consider('remove', this.cellWith[8 * colour + face], 'die', worth);
      faces = colour > WHITE ? 0 : faces ^ (1 << face);
    }
    return best;
  }

  /** With every Yellow die closed in, any die next to one is worth removing. */
  private considerDigging({ tray }: Position, cells: readonly number[]): void {
    const { outlook } = this;
    const { colours, faces } = tray;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (!neighboursIn(tray)[cell].some((other) => colours[other] === YELLOW && tray.openSides[other] === 0)) continue;
      const gain = outlook.dieGain(colours[cell], faces[cell]) + WEIGHTS.unearthing;
      this.consider('remove', cell, 'die', outlook.testWorth(faces[cell], gain));
    }
  }

  private considerShapes(day: Position, cell: number): void {
    const { tray } = day;
    const face = tray.faces[cell];
    const shapes = shapeSetAt(tray, cell);
    if (shapes & COLOUR_GROUP && this.groupedIn[cell] !== this.searches) {
      const size = this.considerGroup(day, cell, 'colour group', tray.colours);
      for (let member = 0; member < size; member++) this.groupedIn[this.group[member]] = this.searches;
    }
    // A test for more than this fails more often than not.
    const reach = 3.5 * this.outlook.testDice;
    if (shapes & NUMBER_GROUP && 2 * face <= reach) this.considerGroup(day, cell, 'number group', tray.faces);
    if (shapes & RUN && Math.max(1 + 2 + 3, 3 * (face - 1)) <= reach) {
      for (const run of runsThrough(tray, cell))
        this.consider('remove', cell, 'run', this.outlook.removalWorth(day, run, run.length));
    }
  }

  private considerGroup(day: Position, cell: number, shape: Shape, marks: readonly number[]): number {
    const size = gatherGroup(day.tray, marks, cell, this.group);
    this.consider('remove', cell, shape, this.outlook.removalWorth(day, this.group, size));
    return size;
  }

  /** Turns the highest Black or White die down, which needs no test. With nothing to gain, `anyCell` marks time. */
  private considerTurning(verb: 'reroll' | 'shift', anyCell: number): void {
    this.consider(verb, anyCell, 'die', verb === 'shift' ? WEIGHTS.idling : WEIGHTS.idling - TRIFLE);
    for (let colour = BLACK; colour <= WHITE; colour++) {
      const face = highestIn(this.facesOf(colour));
      const drop = verb === 'shift' ? +(face > 1) : face - REROLLED;
      if (drop <= 0) continue;
      const gain = colour === BLACK ? this.outlook.blackRelief(drop) : this.outlook.whiteRelief(drop);
      if (gain >= TRIFLE) this.consider(verb, this.cellWith[8 * colour + face], 'die', gain);
    }
  }
}

function noYellowIsOpen({ open, colours }: Position['tray']): boolean {
  return !open.some((cell) => colours[cell] === YELLOW);
}

/** By stat: how many kinds of roll it serves. Between equals, the less useful stat takes the risk of injury. */
const USES = [2, 3, 3, 1, 0];

/** Between equal defenders, one with Rally steps up. */
const RALLY_WORTH = 0.02;

export class Playmaker implements Strategy<Day, Choice> {
  private readonly spending: Spending;
  private readonly finder: PlayFinder;
  /** The question that the finder's play last answered. It saves searching again at each stage of one action. */
  private plannedDay: Position | undefined = undefined;
  private plannedQuestion = 0;

  /** `lingering` is what a condition costs beyond this game, in points. */
  constructor(rules: Rules, lingering = 0) {
    this.spending = new Spending(rules, lingering);
    this.finder = new PlayFinder(new Outlook(rules, this.spending));
  }

  choose(day: Position, options: readonly Choice[]): Choice {
    if (options.length === 1) return options[0];
    const { spending } = this;
    const numbers = options as readonly number[];
    switch (day.asked) {
      case 'verb':
        return this.plan(day, options as readonly Verb[], day.tray.open).verb;
      case 'die':
        if (day.verb === 'swap') return lowestDie(day, numbers);
        return (
          numbers.length < day.tray.open.length ? this.plan(day, [day.verb], numbers) : this.resume(day, ANY_CELL)
        ).cell;
      case 'shape':
        return this.bestShape(day, options as readonly Shape[]);
      case 'run':
        return this.bestRun(day, options as readonly (readonly number[])[]);
      case 'partner':
        return lowestDie(day, numbers);
      case 'defender':
        return this.bestDefender(day, numbers);
      case 'stat':
        return statToRoll(day, numbers);
      case 'yellows':
        return spending.yellowsToAdd(day, day.actor, day.roll.dice, numbers[0]);
      case 'bonusDice':
        return spending.bonusDice(day, numbers[0]);
      case 'bennieReroll':
        return numbers[0] === KEEP ? spending.bennieReroll(day, numbers[1]) : numbers[0];
      case 'moraleDice':
        return spending.moraleDice(day, numbers[0]);
      case 'moraleReroll':
        return numbers[0] === KEEP ? spending.moraleReroll(day, numbers[1]) : numbers[0];
      case 'injury':
        return statToLose(day, numbers);
      default:
        // The lower of the faces to shift to.
        return options[0];
    }
  }

  private plan(day: Position, verbs: readonly Verb[], cells: readonly number[]): PlayFinder {
    this.finder.search(day, verbs, cells);
    this.plannedDay = day;
    this.plannedQuestion = day.questions;
    return this.finder;
  }

  /** The play under way, if it is the one planned; otherwise the best that fits the answers given so far. */
  private resume(day: Position, cell: number): PlayFinder {
    const { finder } = this;
    const follows = day === this.plannedDay && day.questions === this.plannedQuestion + 1;
    if (!follows || day.verb !== finder.verb || (cell !== ANY_CELL && cell !== finder.cell))
      return this.plan(day, [day.verb], cell === ANY_CELL ? day.tray.open : [cell]);
    this.plannedQuestion++;
    return finder;
  }

  private bestShape(day: Position, shapes: readonly Shape[]): Shape {
    const { shape, outlook } = this.resume(day, day.cell);
    return shape === shapes[0] || shapes.includes(shape) ? shape : nextBestShape(outlook, day, shapes);
  }

  private bestRun(day: Position, runs: readonly (readonly number[])[]): Choice {
    const finder = this.resume(day, day.cell);
    return bestOf(runs, (run) => finder.outlook.removalWorth(day, run, run.length));
  }

  private bestDefender(day: Position, places: readonly number[]): number {
    return bestOf(places, (place) => {
      const player = day.players[place];
      return this.spending.worthWithYellows(day, place, defenceDice(player)) + (player.rallies ? RALLY_WORTH : 0);
    });
  }
}

/** A removal is weighed as usual. A reroll was planned to need no test, so it takes the easiest. */
const nextBestShape = outOfLine((outlook: Outlook, day: Position, shapes: readonly Shape[]): Shape => {
  const { tray, cell, verb } = day;
  const worthOf = (cells: readonly number[]): number =>
    verb === 'remove' ? outlook.removalWorth(day, cells, cells.length) : -sumOf(tray, cells);
  return bestOf(shapes, (shape) => {
    if (shape === 'die') return worthOf([cell]);
    if (shape === 'run') return Math.max(...runsThrough(tray, cell).map(worthOf));
    return worthOf(groupAt(tray, shape === 'colour group' ? tray.colours : tray.faces, cell));
  });
});

function lowestDie({ tray }: Position, cells: readonly number[]): number {
  return bestOf(cells, (cell) => -tray.faces[cell]);
}

function statToRoll({ players, actor }: Position, stats: readonly number[]): number {
  const ratings = players[actor].stats;
  let best = stats[0];
  for (let index = 1; index < stats.length; index++) {
    const stat = stats[index];
    if (4 * (ratings[stat] - ratings[best]) > USES[stat] - USES[best]) best = stat;
  }
  return best;
}

function statToLose({ players, actor }: Position, stats: readonly number[]): number {
  return bestOf(stats, (stat) => -4 * players[actor].stats[stat] - USES[stat]);
}

export const playmaker: StrategyDefinition<Rules, Day, Choice> = {
  description:
    'Weighs each play by its odds: thins Black and White, takes groups, and times its morale and Yellow dice.',
  create: ({ rules }) => new Playmaker(rules),
};
