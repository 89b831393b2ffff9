import type { Dice } from '../api/contract.js';
import { checkTarget, diceToRoll, sumChances } from '../api/dice.js';
import { unsolvable } from './solvable.js';

/** Dice and choices in one run of the code. */
const LONGEST_PATH = 256;
/** Runs of the code from one position. */
export const MOST_PATHS = 1_000_000;

/** What a fork can give: each number from `first` on, with its chance at that index. */
export interface Fork {
  readonly first: number;
  readonly chances: readonly number[];
}

interface Throw {
  readonly totals: Fork;
  /** By target: failing is 0 and passing is 1. */
  readonly tests: readonly Fork[];
}

const CERTAIN: Fork = { first: 1, chances: [0, 1] };
const IMPOSSIBLE: Fork = { first: 0, chances: [1] };
const NO_DICE: Throw = { totals: { first: 0, chances: [1] }, tests: [CERTAIN] };

/** By sides, then by count. */
const throws: Throw[][] = [];

function throwOf(count: number, sides: number): Throw {
  const dice = diceToRoll(count, sides);
  return dice === 0 ? NO_DICE : (throws[sides]?.[dice] ?? learnThrow(dice, sides));
}

function learnThrow(count: number, sides: number): Throw {
  if (count * sides > MOST_PATHS) throw tooManyPaths();
  const chances = sumChances(count, sides);
  const tests = new Array<Fork>(chances.length).fill(CERTAIN);
  for (let target = chances.length - 1, pass = 0; target > count; target--) {
    pass += chances[target];
    tests[target] = { first: 0, chances: [1 - pass, pass] };
  }
  throws[sides] ??= [];
  throws[sides][count] = { totals: { first: count, chances }, tests };
  return throws[sides][count];
}

export function tooManyPaths(): Error {
  return unsolvable('one step can go over a million ways; split it into smaller steps');
}

/** Dice that fall every way in turn, like an odometer: run the same code again for as long as `advance` says. */
export class EnumeratingDice implements Dice {
  /** What each fork of the present path gave. */
  protected readonly path = new Int32Array(LONGEST_PATH);
  /** How much of the path is laid, and how much of it this run has used. */
  protected laid = 0;
  protected used = 0;
  /** How much of it never changes. */
  protected fixed = 0;
  private readonly forks: Fork[] = new Array(LONGEST_PATH).fill(CERTAIN);
  /** The chance of getting so far from the fixed part. */
  private readonly reach = new Float64Array(LONGEST_PATH + 1);

  /** The chance of the path just run. */
  get chance(): number {
    return this.reach[this.laid];
  }

  /** Starts on the paths that begin with `prefix`. */
  begin(prefix: readonly number[]): void {
    for (let index = 0; index < prefix.length; index++) this.path[index] = prefix[index];
    this.fixed = prefix.length;
    this.laid = prefix.length;
    this.used = 0;
    this.reach[prefix.length] = 1;
  }

  /** Moves to the next path, if there is one. */
  advance(): boolean {
    this.used = 0;
    for (let last = this.laid - 1; last >= this.fixed; last--) {
      const { chances } = this.forks[last];
      const next = ++this.path[last];
      if (next < chances.length) {
        this.laid = last + 1;
        this.reach[last + 1] = this.reach[last] * chances[next];
        return true;
      }
    }
    return false;
  }

  roll(sides: number): number {
    return this.sum(1, sides);
  }

  sum(count: number, sides: number): number {
    return this.used < this.laid ? this.path[this.used++] : this.lay(throwOf(count, sides).totals);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    if (this.used < this.laid) return this.path[this.used++] === 1;
    checkTarget(target);
    const { tests } = throwOf(count, sides);
    return this.lay(target <= tests.length - 1 ? tests[Math.max(0, Math.ceil(target))] : IMPOSSIBLE) === 1;
  }

  protected lay(fork: Fork): number {
    const { laid } = this;
    if (laid === LONGEST_PATH) {
      throw unsolvable(`one step rolls or asks over ${LONGEST_PATH} times; if it rerolls, make each reroll a step`);
    }
    this.forks[laid] = fork;
    this.path[laid] = fork.first;
    this.reach[laid + 1] = this.reach[laid] * fork.chances[fork.first];
    this.laid = laid + 1;
    this.used = laid + 1;
    return fork.first;
  }
}
