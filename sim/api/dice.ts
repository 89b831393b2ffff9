// Picking, by dice or by worth; the odds of dice; and the checks on what may be rolled.
import { asText, RunError } from '../base/errors.js';
import type { Dice } from './contract.js';

/** One of the items, each as likely as any other. */
export function pickOne<T>(dice: Dice, items: readonly T[]): T {
  dice.byLot?.(1, 'pick');
  return items[dice.roll(items.length) - 1];
}

/** The first of the options that are worth most. */
export function bestOf<Option>(options: readonly Option[], worth: (option: Option) => number): Option {
  let chosen = options[0];
  let most = Number.NEGATIVE_INFINITY;
  for (let place = 0; place < options.length; place++) {
    const value = worth(options[place]);
    if (value > most) {
      chosen = options[place];
      most = value;
    }
  }
  return chosen;
}

/** Shuffles in place. With `count`, only that many places at the front are drawn. */
export function shuffle<T>(dice: Dice, items: T[], count: number = items.length): T[] {
  const rolls = Math.min(count, items.length - 1);
  dice.byLot?.(rolls, 'shuffle');
  for (let place = 0; place < rolls; place++) {
    const other = place + dice.roll(items.length - place) - 1;
    const item = items[other];
    items[other] = items[place];
    items[place] = item;
  }
  return items;
}

/** The numbers from 0 up to, but not including, `length`. */
export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let number = 0; number < length; number++) numbers.push(number);
  return numbers;
}

/** The chance of each total on `count` dice, indexed by the total. */
export function sumChances(count: number, sides: number): number[] {
  let chances = [1];
  for (let left = diceIn(count, sides); left > 0; left--) {
    const next = new Array<number>(chances.length + sides).fill(0);
    chances.forEach((chance, total) => {
      for (let face = 1; face <= sides; face++) next[total + face] += chance / sides;
    });
    chances = next;
  }
  return chances;
}

/** The chance that `count` dice add up to `target` or more. Too slow for a hot loop: put it in a table first. */
export function chanceAtLeast(count: number, sides: number, target: number): number {
  checkTarget(target);
  if (target <= diceIn(count, sides)) return 1;
  return sumChances(count, sides).reduce((sum, chance, total) => (total >= target ? sum + chance : sum), 0);
}

// What may be rolled. Every table asks here, so that a run, a replay and the solver refuse and allow the same dice.

/** Far above real use: a rules value of a million dice should fail at once, not play for hours. */
const MOST_DICE = 10_000;

/** A count below zero may be a pool after penalties, or a slip. Whoever is playing can listen here, and warn of it. */
export const negativeCounts: { listener: ((count: number) => void) | undefined } = { listener: undefined };

const shown = (value: unknown): string => (typeof value === 'number' ? `${value}` : asText(value));

export function checkSides(sides: number): void {
  if (!Number.isSafeInteger(sides) || sides < 1) throw new RunError(`a die cannot have ${shown(sides)} sides`);
}

/** How many dice a count stands for. The sides of no dice do not matter. */
export function diceIn(count: number, sides: number): number {
  if (!Number.isInteger(count) || count > MOST_DICE) {
    const rule = count > MOST_DICE ? 'the most is 10,000' : 'the count must be a whole number';
    throw new RunError(`a roll cannot have ${shown(count)} dice; ${rule}`);
  }
  if (count <= 0) return 0;
  checkSides(sides);
  return count;
}

/** As `diceIn`, for dice that are really rolled. */
export function diceToRoll(count: number, sides: number): number {
  const dice = diceIn(count, sides);
  if (count < 0) negativeCounts.listener?.(count);
  return dice;
}

/** Any number will do, even a fraction or infinity. V8 drops the test where it knows the target to be whole. */
export function checkTarget(target: number): void {
  if (typeof target !== 'number' || Number.isNaN(target)) refuseTarget(target);
}

function refuseTarget(target: unknown): never {
  throw new RunError(`a roll cannot have ${shown(target)} as its target; the target must be a number`);
}
