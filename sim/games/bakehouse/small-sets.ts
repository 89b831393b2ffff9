import { range } from '../../engine/draw.js';

/** A set of numbers from 0 to 5, as bits: there are six skills, and at most six bakers in a show. */
export type SmallSet = number;

const LISTS = range(2 ** 6).map((set) => range(6).filter((item) => set & (1 << item)));

/** In rising order. The lists are made once, so options cost nothing to offer. */
export function listOf(set: SmallSet): readonly number[] {
  return LISTS[set];
}
