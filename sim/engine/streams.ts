import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { Seat } from './contract.js';

/** Raised whenever a seed would give other dice. Runs record it. */
export const DICE_VERSION = 1;

export const MAX_SEATS = 56;

/** Streams 0 to 63 belong to one game number: the table's dice, each seat's, and the draws that set a run up. */
export const TABLE_STREAM = 0;
export const seatStream = (seat: Seat): number => 1 + seat;
export const SCHEDULE_STREAM = 61;
export const SAMPLE_STREAM = 62;
export const NAME_STREAM = 63;

/** A campaign's inner games have the further blocks of 64, in the order that they are played. */
export const STREAMS_IN_A_GAME = 64;
export const MAX_INNER_GAMES = 2 ** 22 / STREAMS_IN_A_GAME - 1;

const WORD = 2 ** 32;
const GOLDEN_RATIO = 0x9e3779b9 | 0;

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/**
 * The generator for one stream of one game. Seed and game may be any safe integer (53 bits) and stream has 22 bits,
 * which fills the 128-bit state exactly. The mixing is reversible, so no two streams start alike.
 */
export function openStream(seed: number, game: number, stream: number): RandomGenerator {
  let a = game | 0;
  let b = (game / WORD) | (stream << 21);
  let c = seed | 0;
  let d = (seed / WORD) | ((stream >>> 11) << 21);
  for (let lap = 0; lap < 3; lap++) {
    b = (b + mix((a + GOLDEN_RATIO) | 0)) | 0;
    c = (c + mix(b)) | 0;
    d = (d + mix(c)) | 0;
    a = (a + mix(d)) | 0;
  }
  // The generator never leaves the all-zero state.
  return xoroshiro128plusFromState([(a | b | c | d) === 0 ? 1 : a, b, c, d]);
}
