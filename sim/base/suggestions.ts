// Matches what a user wrote to the valid words, and suggests the one that was meant.

import { distance } from 'fastest-levenshtein';
import { InputError } from './errors.js';

const MOST_LISTED = 12;
const MOST_QUOTED = 300;

/** A user's text, cut to a length that a message can hold. */
export function shortened(text: string): string {
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
}

/** The valid spelling closest to `given`, if one is close enough to be what was meant. */
export function nearest(given: string, valid: readonly string[]): string | undefined {
  const gap = (candidate: string): number => distance(shortened(given).toLowerCase(), candidate.toLowerCase());
  const [best] = valid.toSorted((a, b) => gap(a) - gap(b));
  if (best !== undefined && gap(best) <= Math.max(2, best.length / 3)) return best;
  return given.length < 3 ? undefined : valid.find((each) => each.toLowerCase().startsWith(given.toLowerCase()));
}

/** One line for a word that is not among the valid ones: `unknown mode "tagg"; did you mean "tag"?` */
export function unknown(kind: string, given: string, valid: readonly string[]): string {
  return `unknown ${kind} ${JSON.stringify(shortened(given))}${advice(given, valid)}`;
}

/** The entry that has a name. Any other name is refused, after `blame`. */
export function named<T extends { name: string }>(kind: string, entries: readonly T[], name: string, blame = ''): T {
  const entry = entries.find((each) => each.name === name);
  if (entry !== undefined) return entry;
  const names = entries.map((each) => each.name);
  throw new InputError(blame + unknown(kind, name, names));
}

export function advice(given: string, valid: readonly string[]): string {
  const guess = nearest(given, valid);
  if (guess !== undefined) return `; did you mean "${guess}"?`;
  if (valid.length === 0) return '';
  return `; choose from ${valid.slice(0, MOST_LISTED).join(', ')}${valid.length > MOST_LISTED ? ', …' : ''}`;
}

/** A word without its letter case, spaces and punctuation, so that `Tag team` and `tagTeam` are alike. */
export function loose(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** The valid spelling of what was written: itself, or else the only one that is loosely the same. */
export function spelt(written: string, valid: readonly string[]): string | undefined {
  if (valid.includes(written)) return written;
  const word = loose(written);
  // A sign or a point changes a number.
  const alike = /\p{L}/u.test(word) ? valid.filter((each) => loose(each) === word) : [];
  return new Set(alike).size === 1 ? alike[0] : undefined;
}

/** Whether what was written may be a slip for a word. */
export function isSlipFor(written: string, word: string): boolean {
  return distance(loose(written), loose(word)) <= (word.length < 4 ? 0 : word.length < 6 ? 1 : 2);
}

/** Whether it plainly is one, and not another word: `stratgy` and `nmae` are, but `Game` is no slip for `name`. */
export function isMisspelt(written: string, word: string): boolean {
  const [given, meant] = [loose(written), loose(word)];
  const gap = distance(given, meant);
  const swapped = (place: number): string =>
    meant.slice(0, place) + meant[place + 1] + meant[place] + meant.slice(place + 2);
  if (meant.length > 2 && gap === 2 && [...meant.slice(1)].some((_, place) => swapped(place) === given)) return true;
  if (given[0] !== meant[0]) return gap === 1 && meant.length > 6;
  // One letter changed in a short word makes another: `Term` is not `team`.
  if (meant.length <= 4 && given.length === meant.length) return gap === 0;
  // `Cost 2` is a second cost.
  return !/\d$/.test(given) && gap <= (meant.length < 4 ? 0 : meant.length < 8 ? 1 : 2);
}

/** `attacks.doubleTeam` has the words attack, double and team. */
export function wordsOf(text: string): string[] {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=..)s$/, ''));
}
