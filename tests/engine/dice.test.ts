import fc from 'fast-check';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { describe, expect, test } from 'vitest';
import { chanceAtLeast, range, shuffle, sumChances } from '../../sim/api/dice.js';
import { openStream, SeededDice } from '../../sim/engine/seeded-dice.js';

const rolls = (dice, count, sides = 6) => range(count).map(() => dice.roll(sides));

/** Pearson's statistic for equally likely cells, in standard deviations from its mean. */
function unevenness(cells, draw, draws = 200 * cells) {
  const counts = new Array(cells).fill(0);
  for (let index = 0; index < draws; index++) counts[draw(index)]++;
  expect(counts).toHaveLength(cells);
  const statistic = counts.reduce((sum, count) => sum + (count - draws / cells) ** 2 / (draws / cells), 0);
  return Math.abs(statistic - (cells - 1)) / Math.sqrt(2 * (cells - 1));
}

const asCell = (faces) => faces.reduce((cell, face) => cell * 6 + face - 1, 0);

describe('seeded dice', () => {
  test('a seed means the same in every release', () => {
    expect(rolls(new SeededDice(1, 0, 0), 24).join('')).toMatchInlineSnapshot(`"441315551536452466223113"`);
    expect(rolls(new SeededDice(2 ** 53 - 1, 2 ** 40 + 5, 70), 6, 100)).toMatchInlineSnapshot(`
      [
        26,
        16,
        79,
        31,
        85,
        86,
      ]
    `);
  });

  test.each([1, 3, 4])('runs of %i d6 are even, also across the words that they are cut from', (length) => {
    const dice = new SeededDice(5, 0, 0);
    expect(unevenness(6 ** length, () => asCell(rolls(dice, length)), 300_000)).toBeLessThan(4);
  });

  test.each([2, 7, 20, 100])('a d%i is even', (sides) => {
    const dice = new SeededDice(5, 0, 0);
    expect(unevenness(sides, () => dice.roll(sides) - 1, 100_000)).toBeLessThan(4);
  });

  test.each([
    ['games', (index) => new SeededDice(1, index, 0)],
    ['games 2^32 apart', (index) => new SeededDice(1, index * 2 ** 32, 0)],
    ['seeds', (index) => new SeededDice(index, 0, 0)],
    ['streams', (index) => new SeededDice(1, 0, index)],
  ])('the first dice of neighbouring %s are unrelated', (_, open) => {
    const first = (index) => open(index).roll(6);
    expect(unevenness(216, (index) => asCell([0, 1, 2].map((step) => first(3 * index + step))))).toBeLessThan(4);
  });

  test('every bit of seed, game and stream matters', () => {
    const states = [
      [0, 0, 0],
      ...range(53).flatMap((bit) => [
        [2 ** bit, 0, 0],
        [0, 2 ** bit, 0],
      ]),
      ...range(22).map((bit) => [0, 0, 2 ** bit]),
    ].map(([seed, game, stream]) => `${openStream(seed, game, stream).getState()}`);
    expect(new Set(states).size).toBe(states.length);
  });

  test('a total is the faces that single rolls would show', () => {
    const throws = fc.array(fc.tuple(fc.nat(12), fc.constantFrom(4, 6, 6, 10), fc.nat(30)), { maxLength: 30 });
    fc.assert(
      fc.property(fc.nat(), throws, (seed, script) => {
        const [bySum, byCheck, singly] = range(3).map(() => new SeededDice(seed, 0, 0));
        for (const [count, sides, target] of script) {
          const total = rolls(singly, count, sides).reduce((sum, face) => sum + face, 0);
          expect(bySum.sum(count, sides)).toBe(total);
          expect(byCheck.atLeast(count, sides, target)).toBe(total >= target);
        }
      }),
    );
  });

  test('moving to a game forgets the dice of the last', () => {
    const dice = new SeededDice(9, 0, 0);
    dice.roll(6);
    dice.moveTo(4);
    expect(rolls(dice, 15)).toEqual(rolls(new SeededDice(9, 4, 0), 15));
  });

  test.each([0, -1, 2.5, NaN])('a die of %d sides is refused', (sides) => {
    expect(() => new SeededDice(1, 0, 0).roll(sides)).toThrow(`a die cannot have ${sides} sides`);
  });
});

test('a shuffle gives every order equally often', () => {
  const dice = new SeededDice(2, 0, 0);
  const orders = ['012', '021', '102', '120', '201', '210'];
  expect(unevenness(6, () => orders.indexOf(shuffle(dice, range(3)).join('')), 60_000)).toBeLessThan(4);
});

test('odds are the textbook ones', () => {
  expect(sumChances(2, 6).map((chance) => Math.round(chance * 36))).toEqual([0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  expect(chanceAtLeast(3, 6, 11)).toBeCloseTo(0.5, 12);
  expect([chanceAtLeast(2, 6, 2), chanceAtLeast(2, 6, 13)]).toEqual([1, 0]);
});

test('a die of any size gives just what pure-rand does from the same stream', () => {
  const sizes = fc.oneof(
    fc.integer({ min: 1, max: 100 }),
    fc.integer({ min: 2 ** 29, max: 2 ** 31 + 9 }),
    fc.constant(2 ** 30),
  );
  fc.assert(
    fc.property(
      fc.nat(),
      sizes.filter((sides) => sides !== 6),
      (game, sides) => {
        const [dice, generator] = [new SeededDice(1, game, 0), openStream(1, game, 0)];
        expect(range(20).map(() => dice.roll(sides))).toEqual(range(20).map(() => uniformInt(generator, 1, sides)));
      },
    ),
  );
});
