// Rolls dice that are written in notation.
import { asText, RunError } from '../base/errors.js';
import { shortened } from '../base/suggestions.js';
import type { Dice } from './contract.js';
import { type DiceTerm, MOST_EXPLOSIONS, MOST_IN_NOTATION, type Notation, readNotation } from './notation.js';

/** Text built from a game's state may never repeat. */
const MOST_REMEMBERED = 10_000;

const known = new Map<string, Notation>();

export function notationOf(text: string): Notation {
  return known.get(text) ?? learn(text);
}

function learn(text: string): Notation {
  const notation = typeof text === 'string' ? readNotation(text) : 'dice are written as text, such as "2d6+3"';
  if (typeof notation === 'string') throw new RunError(`cannot roll ${shortened(asText(text))}: ${notation}`);
  if (known.size === MOST_REMEMBERED) known.clear();
  known.set(text, notation);
  return notation;
}

/** Rolls dice such as `2d6+3`, `4d6kh3`, `2d20kl1`, `1d6!` or `5d10>=8`, with the table or a strategy's `me.dice`. */
export function roll(dice: Dice, notation: string): number {
  if (typeof dice !== 'object') throw new RunError('roll needs the table first, as in roll(table, "2d6+3")');
  const { terms, bonus } = notationOf(notation);
  let total = bonus;
  for (let place = 0; place < terms.length; place++) total += terms[place].sign * rollTerm(dice, terms[place]);
  return total;
}

/** The solver follows every answer that the dice can give, so they are asked no more than the term needs to know. */
function rollTerm(dice: Dice, term: DiceTerm): number {
  const { count } = term;
  if (term.kept < count) return rollAndKeep(dice, term);
  if (term.counts === false && term.explodes === false) return dice.sum(count, term.sides);
  let total = 0;
  for (let left = count; left > 0; left--) total += term.counts === true ? success(dice, term) : rollDie(dice, term);
  return total;
}

function success(dice: Dice, { sides, low, high }: DiceTerm): number {
  if (high === sides) return dice.atLeast(1, sides, low) ? 1 : 0;
  if (low === 1) return dice.atLeast(1, sides, high + 1) ? 0 : 1;
  return dice.roll(sides) === low ? 1 : 0;
}

function rollDie(dice: Dice, { sides, explodes }: DiceTerm): number {
  let face = dice.roll(sides);
  let total = face;
  for (let again = 0; face === sides && explodes === true && again < MOST_EXPLOSIONS; again++) {
    face = dice.roll(sides);
    total += face;
  }
  return total;
}

/** The dice of the roll in hand, in rising order. No designer's code runs between one die and the next. */
const sorted = new Int32Array(MOST_IN_NOTATION);

function rollAndKeep(dice: Dice, term: DiceTerm): number {
  const { count, kept, counts, low, high } = term;
  for (let rolled = 0; rolled < count; rolled++) {
    const value = rollDie(dice, term);
    let place = rolled;
    for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
    sorted[place] = value;
  }
  const first = term.keepsHighest === true ? count - kept : 0;
  let total = 0;
  for (let place = first; place < first + kept; place++) {
    const value = sorted[place];
    total += counts === false ? value : value >= low && value <= high ? 1 : 0;
  }
  return total;
}
