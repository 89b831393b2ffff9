import { range } from '../../api/index.js';
import * as tell from './commentary.js';
import { ask, type Day, KEEP, type Pitch, type Roll, TEAM } from './day.js';
import { diceFor, only, type Player, type StatSet, uninjured } from './players.js';

/** The stat of a defender who has none left to roll. */
export const NO_STAT = -1;

const SMALL_AMOUNTS = range(8).map((most) => range(most + 1));
const upTo = (most: number): readonly number[] => (most < SMALL_AMOUNTS.length ? SMALL_AMOUNTS[most] : range(most + 1));

/** Says what the next roll is for, before anyone is asked about it. */
export function announceRoll({ roll }: Day, purpose: Roll['purpose'], against: number): void {
  roll.purpose = purpose;
  roll.against = against;
}

/** The actor makes the announced roll with one of `stats`, and whatever he adds to it. Gives its total. */
export function makeRoll(day: Day, table: Pitch, stats: StatSet, freeDice: number): number {
  const { roll } = day;
  const player = day.players[day.actor];
  const fit = uninjured(player, stats);
  roll.stat = fit.length === 0 ? NO_STAT : ask(day, table, TEAM, 'stat', fit, 'roll');
  roll.dice = (fit.length === 0 ? 1 : diceFor(player, player.stats[roll.stat])) + freeDice;

  const yellows = roll.purpose === 'test' ? 0 : ask(day, table, TEAM, 'yellows', upTo(player.held), 'add Yellow');
  player.held -= yellows;
  roll.dice += yellows;
  const bonusDice = day.bonusDice === 0 ? 0 : ask(day, table, TEAM, 'bonusDice', upTo(day.bonusDice), 'add bonus');
  day.bonusDice -= bonusDice;
  roll.dice += bonusDice;
  const moraleDice = ask(day, table, TEAM, 'moraleDice', upTo(day.morale), 'add morale');
  roll.dice += moraleDice;
  if (moraleDice > 0) spendMorale(day, table, player, moraleDice);

  roll.faces = new Array(roll.dice);
  roll.total = 0;
  for (let die = 0; die < roll.dice; die++) {
    const face = table.roll(6);
    roll.faces[die] = face;
    roll.total += face;
  }
  table.say?.(tell.rolled(day, yellows + freeDice, bonusDice, moraleDice));
  while (fallsShort(roll) && (rerollForBennie(day, table) || rerollForMorale(day, table, player)));
  return roll.total;
}

export function injure(day: Day, table: Pitch, stat: number): void {
  const player = day.players[day.actor];
  const shruggedOff = player.healsQuickly;
  if (shruggedOff) {
    player.healsQuickly = false;
  } else {
    player.injured |= only(stat);
    day.injuries++;
  }
  table.say?.(tell.injury(player, stat, shruggedOff));
}

/** Whether a higher roll would do any better. */
function fallsShort({ purpose, against, total }: Roll): boolean {
  return purpose === 'score' ? total < 2 * against : total < against;
}

/** By a set of faces, a bit for each: `KEEP`, then those faces from the lowest. */
const REROLLS = range(2 ** 7).map((faces) => range(7).filter((face) => face === KEEP || faces & (1 << face)));

function rerollForBennie(day: Day, table: Pitch): boolean {
  const oldFace =
    day.bennies === 0 ? KEEP : ask(day, table, TEAM, 'bennieReroll', rerollsOf(day.roll), 'spend bennies');
  if (oldFace === KEEP) return false;
  day.bennies--;
  table.say?.(tell.bennieSpent(day));
  rerollOne(day, table, oldFace);
  return true;
}

function rerollForMorale(day: Day, table: Pitch, player: Player): boolean {
  const oldFace = day.morale === 0 ? KEEP : ask(day, table, TEAM, 'moraleReroll', rerollsOf(day.roll), 'spend morale');
  if (oldFace === KEEP) return false;
  spendMorale(day, table, player, 1);
  rerollOne(day, table, oldFace);
  return true;
}

function rerollsOf({ faces }: Roll): readonly number[] {
  let showing = 0;
  for (let die = 0; die < faces.length; die++) showing |= 1 << faces[die];
  return REROLLS[showing];
}

function rerollOne(day: Day, table: Pitch, oldFace: number): void {
  const { roll } = day;
  const face = table.roll(6);
  roll.faces[roll.faces.indexOf(oldFace)] = face;
  roll.total += face - oldFace;
  table.say?.(tell.rerolledOne(day, oldFace));
}

function spendMorale(day: Day, table: Pitch, player: Player, amount: number): void {
  day.morale -= amount;
  day.moraleSpent += amount;
  if (day.morale === 0) player.conditions++;
  table.say?.(tell.moraleSpent(day, amount));
}
