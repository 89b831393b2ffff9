// A player's action, and then the GM's turn and his answers to the team's.
import { range } from '../../api/index.js';
import { BLACK, EMPTY, RED, WHITE, YELLOW } from './colours.js';
import * as tell from './commentary.js';
import type { Day, GmMove, Penalty, Pitch, Reinforcement, Verb } from './day.js';
import { ask, GM, pointsFor, shotStrength, strengthOf, TEAM, yellowsInPlay } from './day.js';
import { DEFENCE, OFFENCE, PLAY_STATS, testStats, uninjured } from './players.js';
import { announceRoll, injure, makeRoll } from './rolls.js';
import { firstYellowDice, type Rules, TEAM_SIZES } from './rules.js';
import {
  addDie,
  cellsOf,
  changeDie,
  diceOn,
  EMPTY_CELLS,
  groupAt,
  NON_YELLOW_DICE,
  neighboursIn,
  removeDice,
  runsThrough,
  shapesAt,
  sumOf,
  swapDice,
  type Tray,
  turnDie,
  WHITE_DICE,
} from './tray.js';

/** Each verb's bit in a set of verbs. A shift is legal whenever a reroll is. */
const VERB_BITS: Readonly<Record<Verb, number>> = { score: 1, remove: 2, reroll: 4, shift: 4, swap: 8 };
export const VERBS = Object.keys(VERB_BITS) as Verb[];
const VERBS_IN = range(16).map((set) => VERBS.filter((verb) => set & VERB_BITS[verb]));

const SHIFTS = range(7).map((face) => [face - 1, face + 1].filter((shifted) => shifted >= 1 && shifted <= 6));

/** One action by the player whose turn it is. */
export function playerTurn(day: Day, table: Pitch, rules: Rules): void {
  day.actor = day.turn;
  const verbs = legalVerbs(day, rules);
  if (verbs.length === 0) {
    table.say?.(tell.pass(day));
    return;
  }
  day.verb = ask(day, table, TEAM, 'verb', verbs, 'act');
  if (day.verb === 'score') score(day, table, rules);
  else if (day.verb === 'shift') shift(day, table);
  else if (day.verb === 'swap') swap(day, table, rules);
  else removeOrReroll(day, table, rules);
}

function canTest(day: Day, rules: Rules): boolean {
  return uninjured(day.players[day.actor], testStats(rules)).length > 0;
}

function hasPartner(tray: Tray, cell: number): boolean {
  return tray.openSides[cell] < 4;
}

function anyPair(tray: Tray): boolean {
  for (let index = 0; index < tray.open.length; index++) if (hasPartner(tray, tray.open[index])) return true;
  return false;
}

function legalVerbs(day: Day, rules: Rules): readonly Verb[] {
  const { tray } = day;
  const player = day.players[day.actor];
  let verbs = player.held > 0 && uninjured(player, OFFENCE).length > 0 ? VERB_BITS.score : 0;
  if (tray.open.length > 0) verbs |= canTest(day, rules) ? VERB_BITS.reroll | VERB_BITS.remove : VERB_BITS.reroll;
  if (verbs & VERB_BITS.remove && anyPair(tray)) verbs |= VERB_BITS.swap;
  return VERBS_IN[verbs];
}

function shift(day: Day, table: Pitch): void {
  const { tray } = day;
  day.cell = ask(day, table, TEAM, 'die', tray.open, 'pick');
  const face = ask(day, table, TEAM, 'face', SHIFTS[tray.faces[day.cell]], 'shift');
  const oldFace = tray.faces[day.cell];
  turnDie(tray, day.cell, face);
  table.say?.(tell.shift(day, oldFace));
}

function swap(day: Day, table: Pitch, rules: Rules): void {
  const { tray } = day;
  const swappable = tray.open.filter((cell) => hasPartner(tray, cell));
  day.cell = ask(day, table, TEAM, 'die', swappable, 'pick');
  const partners = neighboursIn(tray)[day.cell].filter((cell) => tray.colours[cell] !== EMPTY);
  const partner = ask(day, table, TEAM, 'partner', partners, 'swap');
  table.say?.(tell.attempt(day, 'die', [day.cell, partner]));
  if (!passesTest(day, table, rules, [day.cell, partner])) return;
  swapDice(tray, day.cell, partner);
  table.say?.(tell.swapped());
}

function removeOrReroll(day: Day, table: Pitch, rules: Rules): void {
  const { tray } = day;
  day.cell = ask(day, table, TEAM, 'die', tray.open, 'pick');
  const shape = canTest(day, rules) ? ask(day, table, TEAM, 'shape', shapesAt(tray, day.cell), 'take in') : 'die';
  let cells = [day.cell];
  if (shape === 'run') cells = ask(day, table, TEAM, 'run', runsThrough(tray, day.cell), 'trace');
  else if (shape !== 'die') cells = groupAt(tray, shape === 'colour group' ? tray.colours : tray.faces, day.cell);

  table.say?.(tell.attempt(day, shape, cells));
  const free = day.verb === 'reroll' && shape === 'die';
  if (!free && !passesTest(day, table, rules, cells)) return;
  if (day.verb === 'remove') remove(day, table, cells);
  else reroll(tray, table, cells);
}

function remove(day: Day, table: Pitch, cells: readonly number[]): void {
  const { tray } = day;
  const yellowsBefore = tray.counts[YELLOW];
  removeDice(tray, cells);
  day.players[day.actor].held += yellowsBefore - tray.counts[YELLOW];
  day.diceRemoved += cells.length;
  table.say?.(tell.removed(day, cells.length, yellowsBefore > tray.counts[YELLOW]));
}

function reroll(tray: Tray, table: Pitch, cells: readonly number[]): void {
  for (let index = 0; index < cells.length; index++) turnDie(tray, cells[index], table.roll(6));
  if (cells.length > 0) table.say?.(tell.rerolled(tray, cells));
}

function passesTest(day: Day, table: Pitch, rules: Rules, cells: readonly number[]): boolean {
  const target = sumOf(day.tray, cells);
  announceRoll(day, 'test', target);
  if (makeRoll(day, table, testStats(rules), 0) >= target) return true;
  punish(day, table, rules);
  return false;
}

function score(day: Day, table: Pitch, rules: Rules): void {
  const defence = strengthOf(day, rules, WHITE);
  day.players[day.actor].held--;
  announceRoll(day, 'score', defence);
  table.say?.(tell.goesForScore(day));
  const points = pointsFor(makeRoll(day, table, OFFENCE, firstYellowDice(rules)), defence);
  day.points[TEAM] += points;
  table.say?.(tell.scored(day, points));
  reroll(day.tray, table, cellsOf(day.tray, WHITE_DICE));
  if (points > 0) reinforce(day, table);
}

export const PENALTIES: readonly Penalty[] = ['shoot now', 'bank', 'injure'];
const REINFORCEMENTS: readonly Reinforcement[] = ['add White', 'add Red', 'add nothing'];
const ALL_MOVES: readonly GmMove[] = ['shoot', 'try to injure', 'recolour', 'end turn'];
const ATTACKS: readonly GmMove[] = ['shoot', 'try to injure', 'end turn'];
const RECOLOURING: readonly GmMove[] = ['recolour', 'end turn'];

const PLAYERS_IN = range(TEAM_SIZES.max + 1).map(range);
const OTHER_COLOURS = range(4).map((own) => [BLACK, WHITE, RED].filter((colour) => colour !== own));

/** An attack and a recolouring, both optional, in either order. */
export function gmTurn(day: Day, table: Pitch, rules: Rules): void {
  day.attacked = false;
  day.recoloured = false;
  while (yellowsInPlay(day) > 0) {
    const canRecolour = !day.recoloured && diceOn(day.tray) - day.tray.counts[YELLOW] >= 2;
    if (day.attacked && !canRecolour) return;
    const move = ask(day, table, GM, 'move', day.attacked ? RECOLOURING : canRecolour ? ALL_MOVES : ATTACKS, 'move');
    if (move === 'end turn') return;
    if (move === 'recolour') recolour(day, table);
    else attack(day, table, rules, move === 'shoot');
  }
}

/** The GM's answer to the actor's failed test. */
function punish(day: Day, table: Pitch, rules: Rules): void {
  const penalty = ask(day, table, GM, 'penalty', PENALTIES, 'punish');
  if (penalty === 'bank') day.bank++;
  table.say?.(tell.failed(day, penalty));
  if (penalty === 'injure') injure(day, table, day.roll.stat);
  if (penalty !== 'shoot now') return;
  announceRoll(day, 'shot', shotStrength(day, rules));
  shoot(day, table);
}

/** After a score, the GM may roll a White or Red die into an empty cell. */
function reinforce(day: Day, table: Pitch): void {
  const { tray } = day;
  if (diceOn(tray) === tray.colours.length) return;
  const choice = ask(day, table, GM, 'reinforcement', REINFORCEMENTS, 'reinforce');
  if (choice === 'add nothing') return;
  const cell = ask(day, table, GM, 'emptyCell', cellsOf(tray, EMPTY_CELLS), 'place');
  addDie(tray, cell, choice === 'add White' ? WHITE : RED, table.roll(6));
  table.say?.(tell.reinforced(day, cell));
}

function attack(day: Day, table: Pitch, rules: Rules, shooting: boolean): void {
  day.attacked = true;
  if (shooting) announceRoll(day, 'shot', shotStrength(day, rules));
  else announceRoll(day, 'injury', strengthOf(day, rules, RED));
  day.actor = ask(day, table, TEAM, 'defender', PLAYERS_IN[day.players.length], 'defend');
  if (shooting) shoot(day, table);
  else tryToInjure(day, table);
}

function shoot(day: Day, table: Pitch): void {
  table.say?.(tell.attack(day));
  day.bank = 0;
  const points = pointsFor(day.roll.against, makeRoll(day, table, DEFENCE, 0));
  day.points[GM] += points;
  table.say?.(tell.conceded(day, points));
  if (points > 0) rally(day, table);
}

function tryToInjure(day: Day, table: Pitch): void {
  table.say?.(tell.attack(day));
  const beaten = day.roll.against > makeRoll(day, table, DEFENCE, 0);
  const stats = uninjured(day.players[day.actor], PLAY_STATS);
  if (beaten && stats.length > 0) injure(day, table, ask(day, table, TEAM, 'injury', stats, 'take injury'));
  else table.say?.(tell.noInjury(day, beaten));
  if (beaten) rally(day, table);
}

function rally(day: Day, table: Pitch): void {
  if (!day.players[day.actor].rallies || day.morale >= day.startingMorale) return;
  day.morale++;
  table.say?.(tell.rally(day));
}

function recolour(day: Day, table: Pitch): void {
  const { tray } = day;
  const dice = cellsOf(tray, NON_YELLOW_DICE);
  day.recoloured = true;
  day.cell = ask(day, table, GM, 'recolouredDie', dice, 'recolour');
  const colour = ask(day, table, GM, 'colour', OTHER_COLOURS[tray.colours[day.cell]], 'set colour');
  const yellowed = ask(day, table, GM, 'yellowedDie', dice.toSpliced(dice.indexOf(day.cell), 1), 'turn Yellow');
  table.say?.(tell.recolouring(day, colour, yellowed));
  changeDie(tray, day.cell, colour, table.roll(6));
  changeDie(tray, yellowed, YELLOW, table.roll(6));
  table.say?.(tell.rerolled(tray, [day.cell, yellowed]));
}
