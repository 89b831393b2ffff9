import { expect, test } from 'vitest';
import { averageRoll, chanceToRoll, roll } from '../../sim/api/index.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { EnumeratingDice } from '../../sim/solver/enumerating-dice.js';
import { ScriptedTable } from '../support/scripted-table.js';

test.each([
  ['2d6+3', [2, 5], 10],
  [' D 20 ', [17], 17],
  ['d%', [100], 100],
  ['2d6 − 1D4 +-1', [6, 6, 3], 8],
  ['-1d4', [3], -3],
  ['7', [], 7],
  ['0d6', [], 0],
  ['4d6kh3', [3, 1, 6, 3], 12],
  ['4d6dl1', [3, 1, 6, 3], 12],
  ['3d6dh1', [3, 1, 6], 4],
  ['2d20kl1', [15, 4], 4],
  ['2d20k', [15, 4], 15],
  ['1d6!', [6, 6, 2], 14],
  ['1d6!', Array(11).fill(6), 66],
  ['2d6!kh1', [6, 1, 5], 7],
  ['5d10>=8', [8, 7, 10, 1, 9], 3],
  ['3d10>8', [8, 9, 10], 2],
  ['3d6≤2', [2, 3, 1], 2],
  ['3d6<2', [2, 3, 1], 1],
  ['3d6=3', [2, 3, 4], 1],
  ['3d6kl2>=4+1', [6, 5, 1], 2],
])('%s with the faces %j gives %i', (text, faces, result) => {
  const table = new ScriptedTable(faces);
  expect(roll(table, text)).toBe(result);
  table.assertExhausted();
});

/** Each result's chance as the solver finds it, and the number of paths that it follows. */
function solved(text) {
  const [dice, chances] = [new EnumeratingDice(), new Map<number, number>()];
  let paths = 0;
  dice.begin([]);
  do {
    const result = roll(dice, text);
    chances.set(result, (chances.get(result) ?? 0) + dice.chance);
    paths++;
  } while (dice.advance());
  const atLeast = (target) => [...chances].reduce((sum, [result, chance]) => sum + (result >= target ? chance : 0), 0);
  const mean = [...chances].reduce((sum, [result, chance]) => sum + result * chance, 0);
  return { paths, mean, atLeast, results: [...chances.keys()] };
}

test.each([
  // Text, mean, a target and its chance, and the solver's paths.
  ['2d6+3', 10, 10, 21 / 36, 11],
  ['10d6', 35, 60, 6 ** -10, 51],
  ['d6-d6', 0, 1, 15 / 36, 36],
  ['4d6kh3', 15_869 / 1296, 18, 21 / 1296, 1296],
  ['2d20kh1', 13.825, 11, 0.75, 400],
  ['2d20kl1', 7.175, 11, 0.25, 400],
  ['1d6!', 4.2 * (1 - 6 ** -11), 13, 1 / 36, 56],
  ['1d2!', 3 * (1 - 2 ** -11), 22, 2 ** -11, 12],
  ['5d10>=8', 1.5, 1, 1 - 0.7 ** 5, 32],
  ['4d6<=2', 4 / 3, 4, 1 / 81, 16],
  ['2d6kh1>=5', 5 / 9, 1, 5 / 9, 36],
])('%s has the odds of its closed form', (text, mean, target, chance, paths) => {
  const exact = solved(text);
  expect(exact.paths).toBe(paths);
  for (const found of [exact.mean, averageRoll(text)]) expect(found).toBeCloseTo(mean, 11);
  for (const found of [exact.atLeast(target), chanceToRoll(text, target)]) expect(found / chance).toBeCloseTo(1, 11);

  const dice = new SeededDice(1, 0, 0);
  const rolls = Array.from({ length: 20_000 }, () => roll(dice, text));
  const played = rolls.reduce((sum, result) => sum + result, 0) / rolls.length;
  const variance = rolls.reduce((sum, result) => sum + (result - mean) ** 2, 0) / rolls.length;
  expect(Math.abs(played - mean)).toBeLessThan(4 * Math.sqrt(variance / rolls.length));
});

test.each(['2d4!kl1', '3d3!kh2-2', '5-4d4dh2', '4d4kl3=2-2d6>4', '3'])(
  'the odds of %s are those of rolling it',
  (text) => {
    const { results, atLeast } = solved(text);
    for (let target = Math.min(...results) - 1; target <= Math.max(...results) + 1; target += 0.5)
      expect(chanceToRoll(text, target)).toBeCloseTo(atLeast(target), 12);
  },
);

test.each([
  ['', 'it is empty'],
  ['2d', 'needs a number of sides'],
  ['2d6+', 'nothing follows "+"'],
  ['2d6 3', 'only a space between them'],
  ['2d6x2', '"x2" is not understood'],
  ['1.5d6', '".5d6" is not understood'],
  ['d0', 'from 1 to 10,000 sides'],
  ['1d1!', 'would always explode'],
  ['2d6kh3', 'keeps 3 dice of 2'],
  ['2d6dl2', 'keeps no dice'],
  ['2d6>=7', 'no d6 shows >=7'],
  ['d20+5>=15', 'to test a total'],
  ['5d10>=', 'needs a number'],
  ['5d10!>=8', 'both explodes and counts'],
  ['-1d10>=8', 'fewer than no dice'],
  ['600d6+600d6', 'over 1,000 dice'],
  [undefined, 'written as text'],
])('%j is refused', (text, cause) => {
  expect(() => roll(new ScriptedTable([]), text)).toThrow(cause);
});

test('odds that would take too long are refused', () => {
  expect(() => averageRoll('100d1000')).toThrow('too long');
});
