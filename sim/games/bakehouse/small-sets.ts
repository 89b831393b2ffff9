import { range } from '../../engine/draw.js';

/** A set of numbers from 0 to 5, as bits: there are six skills, and at most six bakers in a show. */
export type SmallSet = number;

const LISTS = range(2 ** 6).map((set) => range(6).filter((item) => set & (1 << item)));

/** In rising order. The lists are made once, so options cost nothing to offer. */
export function listOf(set: SmallSet): readonly number[] {
  return LISTS[set];
}

/** The items at those places. A set of them all gives the list itself. */
export function itemsAt<Item>(items: readonly Item[], set: SmallSet): readonly Item[] {
  const places = LISTS[set];
  if (places.length === items.length) return items;
  const chosen = new Array<Item>(places.length);
  for (let index = 0; index < places.length; index++) chosen[index] = items[places[index]];
  return chosen;
}
