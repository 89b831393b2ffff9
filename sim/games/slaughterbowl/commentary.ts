import { type Frozen, range } from '../../api/index.js';
import { COLOUR_NAMES, EMPTY } from './colours.js';
import { type Day, GM, type Penalty, TEAM } from './day.js';
import { only, type Player, STAT_NAMES } from './players.js';
import { type Shape, sumOf, type Tray } from './tray.js';

const COLUMNS = 'abcdef';

const actor = (day: Day): string => day.players[day.actor].name;
export const scoreLine = ({ points }: Frozen<Day>): string => `${points[TEAM]}–${points[GM]}`;
export const place = ({ size }: Frozen<Tray>, cell: number): string =>
  `${COLUMNS[cell % size]}${Math.floor(cell / size) + 1}`;
export const die = (tray: Frozen<Tray>, cell: number): string =>
  `${COLOUR_NAMES[tray.colours[cell]]} ${tray.faces[cell]} at ${place(tray, cell)}`;
const dice = (tray: Tray, cells: readonly number[]): string => cells.map((cell) => die(tray, cell)).join(', ');

/** A die is its colour's initial and its face, in brackets if it is not open. */
function cellPicture({ colours, faces, openSides }: Tray, cell: number): string {
  if (colours[cell] === EMPTY) return ' .  ';
  const shown = `${COLOUR_NAMES[colours[cell]][0]}${faces[cell]}`;
  return openSides[cell] > 0 ? ` ${shown} ` : `(${shown})`;
}

export function ailments({ injured, conditions, drowsiness }: Frozen<Player>): string[] {
  return [
    ...STAT_NAMES.filter((_, stat) => injured & only(stat)).map((stat) => `${stat} injured`),
    ...(conditions > 0 ? [`${conditions} ${conditions === 1 ? 'condition' : 'conditions'}`] : []),
    ...(drowsiness > 0 ? ['slept badly'] : []),
  ];
}

function playerNotes(player: Player): string[] {
  const { name, held } = player;
  const notes = [...(held > 0 ? [`holds ${held} Yellow`] : []), ...ailments(player)];
  return notes.length === 0 ? [] : [`${name}: ${notes.join(', ')}`];
}

export function picture({ tray, players, morale, bank, bennies, bonusDice }: Day): string {
  const lines = range(tray.size);
  const heading = `  ${lines.map((column) => ` ${COLUMNS[column]}  `).join('')}`;
  const rows = lines.map(
    (row) => `${row + 1} ${lines.map((column) => cellPicture(tray, row * tray.size + column)).join('')}`,
  );
  const totals = COLOUR_NAMES.map((name, colour) => `${name} ${tray.totals[colour]}`).toSpliced(2, 1);
  const extras = Object.entries({ bank, bennies, 'bonus dice': bonusDice }).filter(([, count]) => count > 0);
  const status = `${totals.join(', ')}; morale ${morale}${extras.map(([name, count]) => `, ${name} ${count}`).join('')}`;
  return [heading, ...rows, status, ...players.flatMap(playerNotes)].map((line) => line.trimEnd()).join('\n');
}

export const placing = (): string => 'The dice are shuffled into the tray.';

export const kickOff = ({ half }: Day): string =>
  `They are rolled, and the ${half === 1 ? 'first' : 'second'} half begins. Dice in brackets are not open.`;

export const round = (day: Day): string => `Round ${day.round}, at ${scoreLine(day)}.`;

export function whistle(day: Day, byTheClock: boolean): string {
  const cause = byTheClock ? 'The clock runs out' : 'No Yellow die is left';
  return `${cause}. ${day.half === 1 ? 'Half-time' : 'Full time'}: ${scoreLine(day)}.`;
}

export const pass = (day: Day): string => `${actor(day)} can do nothing, and passes.`;

export function shift(day: Day, oldFace: number): string {
  const { tray, cell } = day;
  return `${actor(day)} shifts ${COLOUR_NAMES[tray.colours[cell]]} ${oldFace} at ${place(tray, cell)} to ${tray.faces[cell]}.`;
}

export function attempt(day: Day, shape: Shape, cells: readonly number[]): string {
  const target = `${shape === 'die' ? '' : `a ${shape}: `}${dice(day.tray, cells)}`;
  if (day.verb === 'reroll' && shape === 'die') return `${actor(day)} rerolls ${target}.`;
  return `${actor(day)} tries to ${day.verb} ${target} (needs ${sumOf(day.tray, cells)}).`;
}

export function rolled(day: Day, yellows: number, bonus: number, morale: number): string {
  const { stat, total } = day.roll;
  const added = (dice: number, what: string): string => (dice > 0 ? ` + ${dice} ${what}` : '');
  const extras = added(yellows, 'Yellow') + added(bonus, 'for scouting') + added(morale, 'for morale');
  return `  ${STAT_NAMES[stat] ?? 'One die'}${extras} gives ${total}.`;
}

export function moraleSpent(day: Day, amount: number): string {
  const cost = day.morale === 0 ? ', the last of it, and takes a Mental condition' : '';
  return `  ${actor(day)} spends ${amount} morale${cost}.`;
}

export const bennieSpent = (day: Day): string => `  ${actor(day)} spends a bennie.`;

export const rerolledOne = ({ roll }: Day, oldFace: number): string => `  Rerolling a ${oldFace} gives ${roll.total}.`;

export const swapped = (): string => '  The dice change places.';

export function removed(day: Day, count: number, tookYellow: boolean): string {
  const hand = tookYellow ? ` ${actor(day)} holds ${day.players[day.actor].held} Yellow.` : '';
  return `  ${count === 1 ? 'It comes' : 'They come'} off.${hand}`;
}

export const rerolled = (tray: Tray, cells: readonly number[]): string => `  Rolled afresh: ${dice(tray, cells)}.`;

export function failed({ bank }: Day, penalty: Penalty): string {
  return `  The test fails.${penalty === 'bank' ? ` The GM banks +1, making ${bank}.` : ''}`;
}

export function injury({ name }: Player, stat: number, shruggedOff: boolean): string {
  return shruggedOff
    ? `  ${name}, a Quick Healer, shrugs off the injury.`
    : `  ${name}'s ${STAT_NAMES[stat]} is injured.`;
}

export const noInjury = (day: Day, beaten: boolean): string =>
  `  ${actor(day)} ${beaten ? 'has nothing left to injure' : 'is unhurt'}.`;

export const goesForScore = (day: Day): string =>
  `${actor(day)} spends a Yellow die to try to score, against White ${day.roll.against}.`;

export const scored = (day: Day, points: number): string =>
  points > 0 ? `  The team scores ${points}: ${scoreLine(day)}.` : '  A miss.';

export const reinforced = ({ tray }: Day, cell: number): string => `  The GM adds ${die(tray, cell)}.`;

export function attack(day: Day): string {
  const { roll, bank } = day;
  if (roll.purpose === 'injury') return `The GM tries to injure ${actor(day)}, with Red ${roll.against}.`;
  return `The GM shoots at ${actor(day)}, with Black ${roll.against - bank}${bank > 0 ? ` + ${bank} banked` : ''}.`;
}

export const conceded = (day: Day, points: number): string =>
  points > 0 ? `  The GM scores ${points}: ${scoreLine(day)}.` : '  Saved.';

export const rally = (day: Day): string => `  ${actor(day)} rallies the team: morale ${day.morale}.`;

export function recolouring({ tray, cell }: Day, colour: number, yellowed: number): string {
  return `The GM turns ${die(tray, cell)} ${COLOUR_NAMES[colour]}, and ${die(tray, yellowed)} Yellow.`;
}
