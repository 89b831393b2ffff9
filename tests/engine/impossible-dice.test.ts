import { afterEach, describe, expect, test, vi } from 'vitest';
import { chanceAtLeast, negativeCounts, sumChances } from '../../sim/api/dice.js';
import { NarratingTable } from '../../sim/engine/narrating-table.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import { PlayoutTable, RecordingTable } from '../../sim/engine/trail.js';
import { EnumeratingDice } from '../../sim/solver/enumerating-dice.js';
import { failure } from '../plugins/support.js';
import { workspace } from '../support/cli.js';
import { ScriptedTable } from '../support/scripted-table.js';

const seeded = () => new SeededTable(1, 1, 100);
const TABLES = {
  seeded,
  narrating: () => new NarratingTable(seeded(), []),
  recording: () => new RecordingTable(seeded()),
  playout: () => new PlayoutTable({ seat: 0, dice: seeded() }, { open: [], hidden: [] }, {}, () => {}),
  scripted: () => new ScriptedTable([1, 1, 1, 1]),
  solver: () => new EnumeratingDice(),
};

const NOT_NUMBERS = [
  [NaN, 'NaN'],
  [undefined, 'undefined'],
  [null, 'null'],
  ['2', '"2"'],
  [true, 'true'],
  [[2], '[2]'],
];
const withText = (...numbers) => numbers.map((number) => [number, `${number}`]);

afterEach(() => {
  negativeCounts.listener = undefined;
});

describe.each(Object.entries(TABLES))('the %s table', (_, table) => {
  test('refuses a count that is not whole, or is huge', () => {
    // The solver remembers a throw, and must not find it under "2".
    table().sum(2, 6);
    for (const [count, text] of [...NOT_NUMBERS, ...withText(1.5, -0.5, Infinity, -Infinity, 10_001)]) {
      expect(() => table().sum(count, 6)).toThrow(`a roll cannot have ${text} dice`);
      expect(() => table().atLeast(count, 6, 4)).toThrow(`a roll cannot have ${text} dice`);
    }
  });

  test('refuses sides that no die has', () => {
    table().roll(2);
    for (const [sides, text] of [...NOT_NUMBERS, ...withText(0, -6, 2.5, Infinity)]) {
      expect(() => table().roll(sides)).toThrow(`a die cannot have ${text} sides`);
      expect(() => table().sum(1, sides)).toThrow(`a die cannot have ${text} sides`);
      expect(() => table().atLeast(2, sides, 4)).toThrow(`a die cannot have ${text} sides`);
    }
  });

  test('refuses a target that is not a number, and takes any that is', () => {
    for (const [target, text] of NOT_NUMBERS) {
      for (const count of [0, 1, 2, 3])
        expect(() => table().atLeast(count, 6, target)).toThrow(`${text} as its target`);
    }
    const reaches = (target) => table().atLeast(2, 1, target);
    expect([-Infinity, 1.5, 2, 2.5, Infinity].map(reaches)).toEqual([true, true, true, false, false]);
  });

  test.each([0, -0, -1, -20_000])('totals 0 with %d dice, and tells of a count below zero', (count) => {
    negativeCounts.listener = vi.fn();
    expect([table().sum(count, 6), table().sum(count, 0)]).toEqual([0, 0]);
    expect([-1, 0, 0.5, 1].map((target) => table().atLeast(count, 6, target))).toEqual([true, true, false, false]);
    expect(negativeCounts.listener.mock.calls).toEqual(count < 0 ? new Array(6).fill([count]) : []);
  });
});

test('rolling no dice leaves the next as they were', () => {
  const [plain, penalised] = [seeded(), seeded()];
  for (let turn = 0; turn < 30; turn++) expect(penalised.sum(-2, 6) + penalised.roll(6)).toBe(plain.roll(6));
});

test('odds are of the same dice', () => {
  expect(() => sumChances(1.5, 6)).toThrow('1.5 dice');
  expect(() => chanceAtLeast(2.5, 6, 1)).toThrow('2.5 dice');
  expect(() => chanceAtLeast(2, 6, undefined)).toThrow('undefined as its target');
  expect([sumChances(-2, 6), chanceAtLeast(-2, 6, 0), chanceAtLeast(-2, 6, 1)]).toEqual([[1], 1, 0]);
});

describe('a pool of a d4 less a penalty', () => {
  const space = workspace();
  space.write(
    'pool.ts',
    `export default {
      seats: 1,
      rules: { penalty: 3 },
      start: () => ({}),
      step: (_state, table, { penalty }) => ({ top: table.atLeast(table.roll(4) - penalty, 6, 4) ? [0] : [] }),
      copy: () => ({}),
      key: () => 0,
    };`,
  );
  const WARNING = /^warning: pool\.ts:5: (game \d+|the game) asks for -[12] dice; a count below zero rolls none.*\n$/;
  // Only a 4 leaves a die, and half of its faces will do.
  const CHANCE = 1 / 8;

  test('is warned of once in a run on two threads, and once in a study of several plans', () => {
    const { stdout, stderr } = space.sim('run', 'pool.ts', '--games', '20k', '--seed', '1', '--workers', '2', '--json');
    expect(stderr).toMatch(WARNING);
    expect(Math.abs(JSON.parse(stdout).seats[0].score - CHANCE)).toBeLessThan(0.01);
    const study = space.sim('sweep', 'pool.ts', '--vary', 'penalty=1..3', '--games', '200', '--seed', '1');
    expect(study.stderr).toMatch(WARNING);
  });

  test('is solved to the same odds with the same warning, from the cache too', () => {
    for (const _ of ['afresh', 'cached']) {
      const { stdout, stderr } = space.sim('solve', 'pool.ts', '--json');
      expect(stderr).toMatch(WARNING);
      expect(JSON.parse(stdout).matchups[0].win).toBeCloseTo(CHANCE, 12);
    }
  });

  test('stops a run if it is not whole, naming the game and the line', () => {
    expect(failure(space, 'run', 'pool.ts', '--set', 'penalty=0.5')).toMatch(
      /^error: game 0 failed: pool\.ts:5: a roll cannot have \d\.5 dice/,
    );
  });
});
