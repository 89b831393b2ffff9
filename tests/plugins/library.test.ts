import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, simulate, solve } from '../../library/index.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { GAME_NAMES } from '../../sim/plan/registry.js';
import { workspace } from '../support/cli.js';
import { COIN, example } from './support.js';

test('simulate gives the figures of the command', async () => {
  const printed = workspace().json('run', example('pig.ts'), '--games', '500', '--seed', '4', '--set', 'goal=30');
  const figures = await simulate({ game: example('pig.ts'), games: 500, seed: 4, rules: [{ goal: 30 }], workers: 1 });
  expect(printed).toMatchObject(JSON.parse(JSON.stringify(figures)));
  expect(figures.games).toBe(500);
});

test('solve gives the closed form for Pig to 2, where the first to roll other than 1 wins', async () => {
  const { matchups } = await solve({ game: example('pig.ts'), set: ['goal=2'], workers: 1 });
  expect(matchups[0].bySeat.find(({ seat }) => seat === 0).win).toBeCloseTo(6 / 7, 9);
});

test('options are checked', async () => {
  await expect(simulate({ entrant: ['Bludgeon'] })).rejects.toThrow('did you mean "entrants"?');
  await expect(simulate({ entrants: 'Bludgeon' })).rejects.toThrow('options.entrants must be a list');
  await expect(simulate({ game: COIN, workers: 2 })).rejects.toThrow(InputError);
  await expect(solve({ games: 10 })).rejects.toThrow(InputError);
});

test('a game given as an object is still held to its dice', async () => {
  let played = 0;
  const moody = { ...COIN, step: () => ({ top: [played++ < 100 ? 0 : 1] }) };
  await expect(simulate({ game: moody, games: 100 })).rejects.toThrow('is not reproducible');
});

test.each(['index.js', ...GAME_NAMES.map((game) => `games/${game}.js`)])(
  'importing %s loads nothing heavy',
  (entry) => {
    const files = new Set([join(PACKAGE_ROOT, 'dist', entry)]);
    for (const file of files) {
      const code = readFileSync(file, 'utf8');
      expect(code).not.toMatch(/require\("(piscina|esbuild|@duckdb)|node_modules\/apache-arrow/);
      for (const [, path] of code.matchAll(/(?<!=> )require\("(\.[^"]+\.cjs)"\)/g))
        files.add(join(dirname(file), path));
    }
    expect(files.size).toBeGreaterThan(1);
  },
);
