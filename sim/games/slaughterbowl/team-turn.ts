import { range } from '../../api/dice.js';
import { EMPTY, WHITE, YELLOW } from './colours.js';
import * as tell from './commentary.js';
import { ask, type Day, type Pitch, pointsFor, strengthOf, TEAM, type Verb } from './day.js';
import { punish, reinforce } from './gm-turn.js';
import { OFFENCE, testStats, uninjured } from './players.js';
import { announceRoll, makeRoll } from './rolls.js';
import { firstYellowDice, type Rules } from './rules.js';
import { groupAt, runsThrough, shapesAt } from './shapes.js';
import { cellsOf, neighboursIn, removeDice, sumOf, swapDice, type Tray, turnDie, WHITE_DICE } from './tray.js';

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
  day.verb = ask(day, table, TEAM, 'verb', verbs);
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
  day.cell = ask(day, table, TEAM, 'die', tray.open);
  const face = ask(day, table, TEAM, 'face', SHIFTS[tray.faces[day.cell]]);
  table.say?.(tell.shift(day, face));
  turnDie(tray, day.cell, face);
}

function swap(day: Day, table: Pitch, rules: Rules): void {
  const { tray } = day;
  const swappable = tray.open.filter((cell) => hasPartner(tray, cell));
  day.cell = ask(day, table, TEAM, 'die', swappable);
  const partners = neighboursIn(tray)[day.cell].filter((cell) => tray.colours[cell] !== EMPTY);
  const partner = ask(day, table, TEAM, 'partner', partners);
  table.say?.(tell.attempt(day, 'die', [day.cell, partner]));
  if (!passesTest(day, table, rules, [day.cell, partner])) return;
  swapDice(tray, day.cell, partner);
  table.say?.(tell.swapped());
}

function removeOrReroll(day: Day, table: Pitch, rules: Rules): void {
  const { tray } = day;
  day.cell = ask(day, table, TEAM, 'die', tray.open);
  const shape = canTest(day, rules) ? ask(day, table, TEAM, 'shape', shapesAt(tray, day.cell)) : 'die';
  let cells = [day.cell];
  if (shape === 'run') cells = ask(day, table, TEAM, 'run', runsThrough(tray, day.cell));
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
