import type { Dice } from './contract.js';
import { checkTarget, diceToRoll } from './dice-checks.js';

/** Dice for tables that care about every face: totals are made of single rolls. */
export abstract class FaceByFace implements Dice {
  abstract roll(sides: number): number;

  sum(count: number, sides: number): number {
    let total = 0;
    for (let left = diceToRoll(count, sides); left > 0; left--) total += this.roll(sides);
    return total;
  }

  atLeast(count: number, sides: number, target: number): boolean {
    checkTarget(target);
    return this.sum(count, sides) >= target;
  }
}
