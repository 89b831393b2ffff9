// Decks, draws and moves. A pile is a plain list, and its top card is the last.
import { asText, RunError } from '../base/errors.js';
import type { Dice } from './contract.js';
import { shuffle } from './dice.js';

/** Far above real use: a slip in a count should fail at once, not fill the memory. */
const MOST_COPIES = 10_000;

/** The names of a table's rows, each as many times as its `copies`, or as another column says. It is not shuffled. */
export function deckOf<Name extends string>(cards: Readonly<Record<Name, { readonly copies: number }>>): Name[];
export function deckOf<Name extends string, Column extends string>(
  cards: Readonly<Record<Name, Readonly<Record<NoInfer<Column>, number>>>>,
  column: Column,
): Name[];
export function deckOf(cards: Readonly<Record<string, Readonly<Record<string, number>>>>, column = 'copies'): string[] {
  if (typeof cards !== 'object' || cards === null || Array.isArray(cards))
    throw new RunError(`deckOf needs a table with a row for each card's name, not ${brief(cards)}`);
  const deck: string[] = [];
  for (const name in cards) {
    const copies = cards[name]?.[column];
    if (!(Number.isInteger(copies) && copies >= 0 && copies <= MOST_COPIES)) {
      const found = copies === undefined ? 'is missing' : `is ${brief(copies)}`;
      throw new RunError(`deckOf: ${column} of "${name}" ${found}; it must be a whole number from 0 to 10,000`);
    }
    for (let copy = 0; copy < copies; copy++) deck.push(name);
  }
  return deck;
}

export interface Draw<Card> {
  readonly from: Card[];
  readonly to: Card[];
  /** Default: 1. With 0 or less, nothing is drawn. */
  readonly count?: number;
  /** The discards, which are shuffled into `from` when a card is wanted and it has none. */
  readonly reshuffle?: Card[];
}

/** Moves cards from the top of one pile to another, and gives how many: fewer than asked, if they run out. */
export function draw<Card>(dice: Dice, { from, to, count = 1, reshuffle }: Draw<Card>): number {
  checkPile(from, 'draw: from');
  checkPile(to, 'draw: to');
  if (reshuffle !== undefined) checkPile(reshuffle, 'draw: reshuffle');
  if (!Number.isInteger(count)) throw new RunError(`draw: count must be a whole number, not ${brief(count)}`);
  let drawn = 0;
  for (; drawn < count; drawn++) {
    if (from.length === 0 && reshuffle !== undefined) {
      while (reshuffle.length > 0 && reshuffle !== from) from.push(reshuffle.pop() as Card);
      shuffle(dice, from);
    }
    if (from.length === 0) break;
    to.push(from.pop() as Card);
  }
  return drawn;
}

/** Moves one copy of a card to the top of another pile. */
export function moveCard<Card>(card: Card, from: Card[], to: Card[]): void {
  checkPile(from, 'moveCard: the pile to take from');
  checkPile(to, 'moveCard: the pile to put on');
  const place = from.indexOf(card);
  if (place < 0) throw new RunError(`moveCard: ${brief(card)} is not in the pile, which holds ${brief(from)}`);
  // Several times as fast as `splice`, which makes a list of what it takes out.
  for (let later = place + 1; later < from.length; later++) from[later - 1] = from[later];
  from.pop();
  to.push(card);
}

function checkPile(pile: unknown, subject: string): void {
  if (!Array.isArray(pile)) throw new RunError(`${subject} must be a list, not ${brief(pile)}`);
}

const LONGEST_SHOWN = 200;

function brief(value: unknown): string {
  const text = typeof value === 'number' ? `${value}` : asText(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}
