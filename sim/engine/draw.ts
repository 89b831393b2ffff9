import type { Dice } from './contract.js';

/** One of the items, each as likely as any other. */
export function pickOne<T>(dice: Dice, items: readonly T[]): T {
  return items[dice.roll(items.length) - 1];
}

/** Shuffles in place. With `count`, only that many places at the front are drawn. */
export function shuffle<T>(dice: Dice, items: T[], count: number = items.length): T[] {
  for (let place = 0; place < Math.min(count, items.length - 1); place++) {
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
