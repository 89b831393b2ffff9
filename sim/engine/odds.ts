import { checkTarget, diceIn } from './dice-checks.js';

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
