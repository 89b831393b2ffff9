// The exact odds of dice that are written in notation, for strategies.
import { RunError } from '../base/errors.js';
import { checkTarget } from './dice.js';
import { type DiceTerm, MOST_EXPLOSIONS, type Notation } from './notation.js';
import { notationOf } from './roll.js';

/** Multiplications, roughly: under a second's worth. */
const MOST_WORK = 200_000_000;

interface Odds {
  readonly mean: number;
  readonly lowest: number;
  /** The chance of each result or more, from the lowest up. */
  readonly atLeast: readonly number[];
}

const known = new WeakMap<Notation, Odds>();

/** What some dice give on average: 10 for `2d6+3`. */
export function averageRoll(notation: string): number {
  return oddsOf(notation).mean;
}

/** The chance that some dice give `target` or more. */
export function chanceToRoll(notation: string, target: number): number {
  checkTarget(target);
  const { lowest, atLeast } = oddsOf(notation);
  return target <= lowest ? 1 : (atLeast[Math.ceil(target) - lowest] ?? 0);
}

function oddsOf(text: string): Odds {
  const notation = notationOf(text);
  return known.get(notation) ?? workOut(notation, text);
}

function workOut(notation: Notation, text: string): Odds {
  if (workOf(notation) > MOST_WORK) throw new RunError(`the odds of "${text}" would take too long to work out`);
  let [lowest, chances, mean] = [notation.bonus, [1], notation.bonus];
  for (const term of notation.terms) {
    const own = chancesOf(term);
    mean += term.sign * own.reduce((sum, chance, result) => sum + chance * result, 0);
    if (term.sign < 0) lowest -= own.length - 1;
    chances = added(chances, term.sign < 0 ? own.toReversed() : own);
  }
  const first = chances.findIndex((chance) => chance > 0);
  const atLeast = chances.slice(first);
  for (let place = atLeast.length - 2; place >= 0; place--)
    atLeast[place] = Math.min(1, atLeast[place] + atLeast[place + 1]);
  // Rounding would make 2d6 worth a hair more or less than 7.
  const odds = { mean: Number(mean.toPrecision(14)), lowest: lowest + first, atLeast };
  known.set(notation, odds);
  return odds;
}

const highestOf = ({ sides, explodes }: DiceTerm): number => sides * (explodes ? MOST_EXPLOSIONS + 1 : 1);

function workOf({ terms }: Notation): number {
  const widthOf = (term: DiceTerm): number => term.kept * (term.counts ? 1 : highestOf(term));
  const keeping = terms.filter(({ kept, count }) => kept < count);
  const width = terms.reduce((sum, term) => sum + widthOf(term), 0);
  return keeping.reduce((work, term) => work + highestOf(term) * term.count ** 2 * widthOf(term), width ** 2);
}

/** The chances of the sum of two results. Each list is indexed by the result. */
function added(one: readonly number[], other: readonly number[]): number[] {
  const sums = new Array<number>(one.length + other.length - 1).fill(0);
  for (let a = 0; a < one.length; a++) for (let b = 0; b < other.length; b++) sums[a + b] += one[a] * other[b];
  return sums;
}

/** What one die can show, what that adds to the result, and its chance. Those that are kept first come first. */
function facesOf(term: DiceTerm): { readonly worth: number; readonly chance: number }[] {
  const { sides, counts, low, high } = term;
  const highest = highestOf(term);
  const faces = [];
  for (let value = 1; value <= highest; value++) {
    if (value % sides === 0 && value < highest) continue;
    faces.push({
      worth: counts ? +(value >= low && value <= high) : value,
      chance: sides ** -Math.ceil(value / sides),
    });
  }
  return term.keepsHighest ? faces.reverse() : faces;
}

function chancesOf(term: DiceTerm): number[] {
  if (term.kept < term.count) return chancesOfKept(term);
  const die = new Array<number>(term.counts ? 2 : highestOf(term) + 1).fill(0);
  for (const { worth, chance } of facesOf(term)) die[worth] += chance;
  let chances = [1];
  for (let left = term.count; left > 0; left--) chances = added(chances, die);
  return chances;
}

/** Goes through the faces from the best, settling how many of the dice that are left show each. */
function chancesOfKept(term: DiceTerm): number[] {
  const { count, kept } = term;
  const faces = facesOf(term);
  const blank = (): number[][] =>
    Array.from({ length: count + 1 }, () => new Array<number>(kept * (term.counts ? 1 : highestOf(term)) + 1).fill(0));
  // By the dice settled, and then by the result so far.
  let chances = blank();
  chances[0][0] = 1;
  for (const { worth, chance } of faces) {
    const next = blank();
    for (let settled = 0; settled <= count; settled++) {
      for (let more = 0, weight = 1; settled + more <= count; more++) {
        const gain = worth * Math.max(0, Math.min(more, kept - settled));
        const [from, to] = [chances[settled], next[settled + more]];
        for (let result = 0; result + gain < to.length; result++) to[result + gain] += from[result] * weight;
        weight *= (chance * (count - settled - more)) / (more + 1);
      }
    }
    chances = next;
  }
  return chances[count];
}
