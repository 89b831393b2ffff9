// What may be rolled. Every table asks here, so that a run, a replay and the solver refuse and allow the same dice.
import { asText, RunError } from './errors.js';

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
