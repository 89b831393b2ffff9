import { range } from '../../engine/draw.js';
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

/** The actor makes the announced roll with one of `stats`, and whatever Yellow dice and morale he adds. Gives its total. */
export function makeRoll(day: Day, table: Pitch, stats: StatSet, freeDice: number): number {
  const { roll } = day;
  const player = day.players[day.actor];
  const fit = uninjured(player, stats);
  roll.stat = fit.length === 0 ? NO_STAT : ask(day, table, TEAM, 'stat', fit);
  roll.dice = (fit.length === 0 ? 1 : diceFor(player, player.stats[roll.stat])) + freeDice;

  const yellows = roll.purpose === 'test' ? 0 : ask(day, table, TEAM, 'yellows', upTo(player.held));
  player.held -= yellows;
  roll.dice += yellows;
  const moraleDice = ask(day, table, TEAM, 'moraleDice', upTo(day.morale));
  roll.dice += moraleDice;
  if (moraleDice > 0) spendMorale(day, table, player, moraleDice);

  roll.faces = [];
  roll.total = 0;
  for (let die = 0; die < roll.dice; die++) {
    const face = table.roll(6);
    roll.faces.push(face);
    roll.total += face;
  }
  table.say?.(tell.rolled(day, yellows + freeDice, moraleDice));
  while (day.morale > 0 && fallsShort(roll) && rerollOne(day, table, player));
  return roll.total;
}

export function injure(day: Day, table: Pitch, stat: number): void {
  const player = day.players[day.actor];
  table.say?.(tell.injury(player, stat));
  if (player.healsQuickly) {
    player.healsQuickly = false;
  } else {
    player.injured |= only(stat);
    day.injuries++;
  }
}

/** Whether a higher roll would do any better. */
function fallsShort({ purpose, against, total }: Roll): boolean {
  return purpose === 'score' ? total < 2 * against : total < against;
}

/** By a set of faces, a bit for each: `KEEP`, then those faces from the lowest. */
const REROLLS = range(2 ** 7).map((faces) => range(7).filter((face) => face === KEEP || faces & (1 << face)));

function rerollOne(day: Day, table: Pitch, player: Player): boolean {
  const { roll } = day;
  let showing = 0;
  for (const face of roll.faces) showing |= 1 << face;
  const oldFace = ask(day, table, TEAM, 'moraleReroll', REROLLS[showing]);
  if (oldFace === KEEP) return false;
  spendMorale(day, table, player, 1);
  const face = table.roll(6);
  roll.faces[roll.faces.indexOf(oldFace)] = face;
  roll.total += face - oldFace;
  table.say?.(tell.moraleReroll(day, oldFace));
  return true;
}

function spendMorale(day: Day, table: Pitch, player: Player, amount: number): void {
  day.morale -= amount;
  day.moraleSpent += amount;
  if (day.morale === 0) player.conditions++;
  table.say?.(tell.moraleSpent(day, amount));
}
