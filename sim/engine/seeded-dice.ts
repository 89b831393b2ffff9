import { uniformInt } from 'pure-rand/distribution/uniformInt';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { Dice } from './contract.js';
import { checkSides, checkTarget, diceToRoll } from './dice-checks.js';
import { openStream } from './streams.js';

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
    checkSides(sides);
    return uniformInt(this.open(), 1, sides);
  }

  private open(): RandomGenerator {
    this.generator ??= openStream(this.seed, this.game, this.stream);
    return this.generator;
  }
}
