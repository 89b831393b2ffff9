import type { Frozen, Seat, Table } from '../../api/index.js';
import { BLACK, YELLOW } from './colours.js';
import type { Player } from './players.js';
import type { Opponent, Rules } from './rules.js';
import type { Shape, Tray } from './tray.js';

export const TEAM: Seat = 0;
export const GM: Seat = 1;

export type Verb = 'score' | 'remove' | 'reroll' | 'shift' | 'swap';
export type GmMove = 'shoot' | 'try to injure' | 'recolour' | 'end turn';
export type Penalty = 'shoot now' | 'bank' | 'injure';
export type Reinforcement = 'add White' | 'add Red' | 'add nothing';

/** Cells, faces, colours, stats, players and amounts are numbers; a run is a list of cells. */
export type Choice = Verb | Shape | GmMove | Penalty | Reinforcement | number | readonly number[];

/** The answer to `bennieReroll` or `moraleReroll` that lets the roll stand. */
export const KEEP = 0;

/** What the team can be asked, and what its options then are. */
export type TeamQuestion =
  | 'verb'
  | 'die' // open cells, for `verb`
  | 'shape' // of the die in `cell`
  | 'run' // through `cell`
  | 'face' // to shift the die in `cell` to
  | 'partner' // cells to swap `cell` with
  | 'defender' // players, for `roll`
  | 'stat' // for `roll`
  | 'yellows' // how many to add to `roll`
  | 'bonusDice' // how many to add to `roll`
  | 'moraleDice' // how many to add to `roll`
  | 'bennieReroll' // `KEEP`, or a face of `roll`
  | 'moraleReroll' // `KEEP`, or a face of `roll`
  | 'injury'; // stats

export type GmQuestion =
  | 'move'
  | 'penalty' // for the failed test in `roll`
  | 'recolouredDie' // cells
  | 'colour' // for the die in `cell`
  | 'yellowedDie' // cells other than `cell`
  | 'reinforcement'
  | 'emptyCell';

/** The roll that a player is making. */
export interface Roll {
  purpose: 'test' | 'score' | 'shot' | 'injury';
  /** The sum to reach in a test, or else the opponent's total. */
  against: number;
  stat: number;
  /** How many dice he has gathered so far. */
  dice: number;
  faces: number[];
  total: number;
}

/** What a team brings to one Game Day from the road. */
export interface Preparation {
  bennies: number;
  bonusDice: number;
  /** On top of the rules' own, in each half. */
  morale: number;
  /** The dice that bad sleep costs everyone in the first round. */
  drowsiness: number;
}

export const unprepared = (): Preparation => ({ bennies: 0, bonusDice: 0, morale: 0, drowsiness: 0 });

/** A Game Day in progress. Nothing in it is hidden from either side. */
export interface Day {
  readonly players: readonly Player[];
  readonly opponent: Opponent;
  tray: Tray;
  /** 1 or 2, and the round within it. The round is 0 while a kick-off is due. */
  half: number;
  round: number;
  /** The player whose turn it is; one past the last is the GM. */
  turn: number;
  /** What each half starts with, and the most that Rally can restore. */
  readonly startingMorale: number;
  morale: number;
  /** Brought from the road, to last the game: free rerolls, and dice to add to any roll. */
  bennies: number;
  bonusDice: number;
  bank: number;
  /** By seat. */
  readonly points: number[];

  /** The question being asked, and how many there have been. */
  asked: TeamQuestion | GmQuestion;
  questions: number;
  /** The answers so far: who is acting or defending, what he is doing and to which die. */
  actor: number;
  verb: Verb;
  cell: number;
  readonly roll: Roll;
  /** What the GM has done in this turn. */
  attacked: boolean;
  recoloured: boolean;

  /** Tallies over both halves. */
  rounds: number;
  clockedHalves: number;
  halfTimeLead: number;
  injuries: number;
  diceRemoved: number;
  moraleSpent: number;
}

export type Pitch = Table<Choice>;

/**
 * Puts a question to a seat, unless it has only one answer. Verbs are always asked, so that they are counted. `inWords`
 * is how reports put it.
 */
export function ask<Option extends Choice>(
  day: Day,
  table: Pitch,
  seat: Seat,
  question: Day['asked'],
  options: readonly Option[],
  inWords: string,
): Option {
  if (options.length === 1 && question !== 'verb') return options[0];
  day.asked = question;
  day.questions++;
  return table.choose(seat, options, inWords);
}

/** Yellow dice on the tray or held. The half ends when there are none. */
export function yellowsInPlay({ tray, players }: Frozen<Day>): number {
  let yellows = tray.counts[YELLOW];
  for (let place = 0; place < players.length; place++) yellows += players[place].held;
  return yellows;
}

/** What the dice of a colour count as. */
export function strengthOf({ tray }: Frozen<Day>, rules: Rules, colour: number): number {
  return Math.max(tray.totals[colour], rules.minimumTotal);
}

export function shotStrength(day: Frozen<Day>, rules: Rules): number {
  return strengthOf(day, rules, BLACK) + day.bank;
}

/** More than the defence scores 1, and at least double scores 2. */
export function pointsFor(attack: number, defence: number): number {
  if (attack <= defence) return 0;
  return attack >= 2 * defence ? 2 : 1;
}
