import type { Dice } from './contract.js';

/** Dice for tables that care about every face: totals are made of single rolls. */
export abstract class FaceByFace implements Dice {
  abstract roll(sides: number): number;

  sum(count: number, sides: number): number {
    let total = 0;
    for (let die = 0; die < count; die++) total += this.roll(sides);
    return total;
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.sum(count, sides) >= target;
  }
}
