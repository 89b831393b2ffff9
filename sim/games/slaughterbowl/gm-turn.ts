import { range } from '../../api/dice.js';
import { BLACK, RED, WHITE, YELLOW } from './colours.js';
import * as tell from './commentary.js';
import {
  ask,
  type Day,
  GM,
  type GmMove,
  type Penalty,
  type Pitch,
  pointsFor,
  type Reinforcement,
  shotStrength,
  strengthOf,
  TEAM,
  yellowsInPlay,
} from './day.js';
import { DEFENCE, PLAY_STATS, uninjured } from './players.js';
import { announceRoll, injure, makeRoll } from './rolls.js';
import { type Rules, TEAM_SIZES } from './rules.js';
import { addDie, cellsOf, changeDie, diceOn, EMPTY_CELLS, NON_YELLOW_DICE } from './tray.js';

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
    const move = ask(day, table, GM, 'move', day.attacked ? RECOLOURING : canRecolour ? ALL_MOVES : ATTACKS);
    if (move === 'end turn') return;
    if (move === 'recolour') recolour(day, table);
    else attack(day, table, rules, move === 'shoot');
  }
}

/** The GM's answer to the actor's failed test. */
export function punish(day: Day, table: Pitch, rules: Rules): void {
  const penalty = ask(day, table, GM, 'penalty', PENALTIES);
  if (penalty === 'bank') day.bank++;
  table.say?.(tell.failed(day, penalty));
  if (penalty === 'injure') injure(day, table, day.roll.stat);
  if (penalty !== 'shoot now') return;
  announceRoll(day, 'shot', shotStrength(day, rules));
  shoot(day, table);
}

/** After a score, the GM may roll a White or Red die into an empty cell. */
export function reinforce(day: Day, table: Pitch): void {
  const { tray } = day;
  if (diceOn(tray) === tray.colours.length) return;
  const choice = ask(day, table, GM, 'reinforcement', REINFORCEMENTS);
  if (choice === 'add nothing') return;
  const cell = ask(day, table, GM, 'emptyCell', cellsOf(tray, EMPTY_CELLS));
  addDie(tray, cell, choice === 'add White' ? WHITE : RED, table.roll(6));
  table.say?.(tell.reinforced(day, cell));
}

function attack(day: Day, table: Pitch, rules: Rules, shooting: boolean): void {
  day.attacked = true;
  if (shooting) announceRoll(day, 'shot', shotStrength(day, rules));
  else announceRoll(day, 'injury', strengthOf(day, rules, RED));
  day.actor = ask(day, table, TEAM, 'defender', PLAYERS_IN[day.players.length]);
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
  if (beaten && stats.length > 0) injure(day, table, ask(day, table, TEAM, 'injury', stats));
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
  day.cell = ask(day, table, GM, 'recolouredDie', dice);
  const colour = ask(day, table, GM, 'colour', OTHER_COLOURS[tray.colours[day.cell]]);
  const yellowed = ask(day, table, GM, 'yellowedDie', dice.toSpliced(dice.indexOf(day.cell), 1));
  table.say?.(tell.recolouring(day, colour, yellowed));
  changeDie(tray, day.cell, colour, table.roll(6));
  changeDie(tray, yellowed, YELLOW, table.roll(6));
  table.say?.(tell.rerolled(tray, [day.cell, yellowed]));
}
