import { uniformInt } from 'pure-rand/distribution/uniformInt';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { Dice } from './contract.js';
import { RunError } from './errors.js';
import { openStream } from './streams.js';

const CUP_SIZE = 48;
const FOUR_DICE = 6 ** 4;
const EIGHT_DICE = 6 ** 8;
/** The largest multiple of 6^8 in 31 bits. Words from here up are thrown away, which keeps the dice exactly fair. */
const FAIR_LIMIT = Math.floor(2 ** 31 / EIGHT_DICE) * EIGHT_DICE;

/** Every throw of four d6, packed a face to a byte. */
const FOUR_FACES = new Int32Array(
  Uint8Array.from({ length: FOUR_DICE * 4 }, (_, index) => 1 + (Math.floor((index >> 2) / 6 ** (index & 3)) % 6))
    .buffer,
);

/** The dice of one stream. Six-sided dice are thrown a cupful at a time, eight from each word of the generator. */
export class SeededDice implements Dice {
  private readonly cup = new Uint8Array(CUP_SIZE);
  private readonly cupWords = new Int32Array(this.cup.buffer);
  private taken = CUP_SIZE;
  private generator: RandomGenerator | undefined = undefined;

  constructor(
    private readonly seed: number,
    private game: number,
    private readonly stream: number,
  ) {}

  /** Moves to the same stream of another game. It is opened on first use, as most strategies never roll. */
  moveTo(game: number): void {
    this.game = game;
    this.generator = undefined;
    this.taken = CUP_SIZE;
  }

  roll(sides: number): number {
    if (sides !== 6) return this.rollOther(sides);
    if (this.taken === CUP_SIZE) this.refill();
    return this.cup[this.taken++];
  }

  sum(count: number, sides: number): number {
    if (count === 2 && sides === 6 && this.taken < CUP_SIZE - 1) return this.cup[this.taken++] + this.cup[this.taken++];
    return count === 1 ? this.roll(sides) : this.sumEach(count, sides);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.sum(count, sides) >= target;
  }

  private sumEach(count: number, sides: number): number {
    let total = 0;
    for (let die = 0; die < count; die++) total += this.roll(sides);
    return total;
  }

  private rollOther(sides: number): number {
    if (!Number.isSafeInteger(sides) || sides < 1) throw new RunError(`a die cannot have ${sides} sides`);
    return uniformInt(this.open(), 1, sides);
  }

  private refill(): void {
    const generator = this.open();
    for (let filled = 0; filled < CUP_SIZE / 4; ) {
      // The lowest bit of xoroshiro128+ is its weakest.
      const word = generator.next() >>> 1;
      if (word >= FAIR_LIMIT) continue;
      this.cupWords[filled++] = FOUR_FACES[word % FOUR_DICE];
      this.cupWords[filled++] = FOUR_FACES[((word / FOUR_DICE) | 0) % FOUR_DICE];
    }
    this.taken = 0;
  }

  private open(): RandomGenerator {
    this.generator ??= openStream(this.seed, this.game, this.stream);
    return this.generator;
  }
}
