import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { Dice, Seat } from '../api/contract.js';
import { checkSides, checkTarget, diceToRoll } from '../api/dice.js';

/** Every throw of five d6, packed three bits to a face. */
const FIVE_FACES = new Uint16Array(6 ** 5).map((_, throwNumber) => {
  let faces = 0;
  for (let die = 0, left = throwNumber; die < 5; die++, left = Math.floor(left / 6))
    faces |= (1 + (left % 6)) << (3 * die);
  return faces;
});

/** Ten d6 from one word of the generator. The constants are local so that its divisions compile to multiplications. */
function throwTen(generator: RandomGenerator): number {
  const fiveDice = 6 ** 5;
  // Words past the last whole multiple of 6^10 are thrown away, which keeps the dice exactly fair.
  const fairLimit = 2 ** 31 - (2 ** 31 % 6 ** 10);
  let word: number;
  // The lowest bit of xoroshiro128+ is its weakest.
  do word = generator.next() >>> 1;
  while (word >= fairLimit);
  return FIVE_FACES[word % fiveDice] | (FIVE_FACES[((word / fiveDice) | 0) % fiveDice] << 15);
}

/** Just what `uniformInt` gives for a die of under 2^31 sides, in whole-number arithmetic, which is far faster. */
function below(generator: RandomGenerator, sides: number): number {
  for (;;) {
    const word = (generator.next() ^ 0x80000000) >>> 0;
    const face = word % (sides >>> 0);
    // Words past the last whole multiple of the sides are thrown away.
    if ((word - face) >>> 0 <= -sides >>> 0) return face | 0;
  }
}

/** The dice of one stream. */
export class SeededDice implements Dice {
  /** Six-sided dice thrown but not yet used, three bits each. No face is 0, so 0 means none. */
  private cup = 0;
  private generator: RandomGenerator | undefined = undefined;

  constructor(
    protected readonly seed: number,
    protected game: number,
    private stream: number,
  ) {}

  /** Moves to a stream of another game. It is opened on first use, as most strategies never roll. */
  moveTo(game: number, stream: number = this.stream): void {
    this.game = game;
    this.stream = stream;
    this.generator = undefined;
    this.cup = 0;
  }

  /** Gives a function that puts any dice just where these are now in their stream. */
  bookmark(): (dice: SeededDice) => void {
    const [cup, generator] = [this.cup, this.generator?.clone()];
    return (dice) => {
      dice.cup = cup;
      dice.generator = generator?.clone();
    };
  }

  roll(sides: number): number {
    return sides === 6 ? this.d6() : this.rollOther(sides);
  }

  sum(count: number, sides: number): number {
    if (sides === 6 && count === 1) return this.d6();
    return sides === 6 && count === 2 ? this.d6() + this.d6() : this.sumEach(count, sides);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    checkTarget(target);
    return this.sum(count, sides) >= target;
  }

  private d6(): number {
    const cup = this.cup || this.refill();
    this.cup = cup >> 3;
    return cup & 7;
  }

  private refill(): number {
    return throwTen(this.open());
  }

  private sumEach(count: number, sides: number): number {
    let total = 0;
    for (let left = diceToRoll(count, sides); left > 0; left--) total += this.roll(sides);
    return total;
  }

  private rollOther(sides: number): number {
    if (typeof sides === 'number' && sides > 0 && sides === (sides | 0)) return 1 + below(this.open(), sides);
    checkSides(sides);
    return uniformInt(this.open(), 1, sides);
  }

  private open(): RandomGenerator {
    this.generator ??= openStream(this.seed, this.game, this.stream);
    return this.generator;
  }
}

/** Raised whenever a seed would give other dice. Runs record it. */
export const DICE_VERSION = 1;

export const MAX_SEATS = 56;

/** Streams 0 to 63 belong to one game number: the table's dice, each seat's, and the draws that set a run up. */
export const TABLE_STREAM = 0;
export const seatStream = (seat: Seat): number => 1 + seat;
export const BAN_STREAM = 60;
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
