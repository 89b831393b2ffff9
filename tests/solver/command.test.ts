import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const SMALL = ['--mode', 'cage', '--set', 'cage.hits=8'];
const PAIR = [...SMALL, '--entrant', 'Bludgeon', '--entrant', 'Amazing Grace'];
const cacheOf = ({ runs }) => readdirSync(join(runs, 'solver-cache')).map((name) => join(runs, 'solver-cache', name));

test('each pair meets once, from the earlier side, and strategies share a solution', () => {
  const odds = workspace().json('solve', ...PAIR, '--strategy', 'optimal', '--strategy', 'flyer');
  const labels = odds.entrants.map(({ label }) => label);
  expect(odds.matchups.map(({ a, b }) => [a, b])).toEqual(
    labels.flatMap((a, place) => labels.slice(place + 1).map((b) => [a, b])),
  );
  expect(odds.solved).toBe(3);
  const [mirror] = odds.matchups;
  expect(mirror.score - 0.5).toBeCloseTo(mirror.givesAway.b.flyer, 8);
  expect(odds.passedOver.map(({ strategy }) => strategy)).toEqual(['mcts']);
});

test('opponents play perfectly too unless told otherwise, and the text has the odds and a chart', () => {
  const text = workspace().text('solve', ...SMALL, '--entrant', 'Bludgeon', '--against', 'Bludgeon');
  expect(text).toContain('Played by optimal against optimal');
  expect(text).toMatch(/Bludgeon .* 50\.0000% +50\.0000% +0\.0000% +50\.0000%/);
  expect(text).toMatch(/Perfect play for Bludgeon.*\n(.*\n)+ +\d(–\d)? +[nra]{9}\n/);
});

test('the cache is used, follows the rules, and is passed over when damaged or unwritable', () => {
  const here = workspace();
  const first = here.json('solve', ...PAIR);
  expect(here.json('solve', ...PAIR)).toEqual({ ...first, solved: 0, cached: 1 });

  const [file] = cacheOf(here);
  const bytes = readFileSync(file);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(file, bytes);
  expect(here.json('solve', ...PAIR)).toEqual(first);
  expect(here.json('solve', ...PAIR, '--set', 'bruteForce.hits=2').cached).toBe(0);

  here.write('blocked/solver-cache', 'a file where the folder should be');
  expect(here.json('solve', ...PAIR, '--data', 'blocked')).toEqual(first);
});

test('a run of optimal solves each matchup once, and replays as stored', () => {
  const here = workspace();
  const run = ['run', ...PAIR, '--entrant', 'Crazy Joe', '--strategy', 'optimal', '--games', '3000', '--seed', '1'];
  const { entrants } = here.json(...run);
  expect(cacheOf(here)).toHaveLength(3);
  expect(here.json(...run, '--workers', '1').entrants).toEqual(entrants);
  expect(here.json('replay', '--game', '2999').matchesStored).toBe(true);
});

test.each([
  [['--mode', 'tag'], /no "key"/],
  [['--mode', 'royale', '--strategy', 'steady'], /6 seats/],
  [[...PAIR, '--strategy', 'mcts:5'], /mcts:5 has no exact odds/],
  [['--games', '10'], /--games/],
  [['--seed', '1'], /--seed/],
])('solve %s is refused', (flags, message) => {
  expect(workspace().refusal('solve', ...flags)).toMatch(message);
});

test('strategies are listed only where they can play', () => {
  const { modes } = workspace()
    .json('games')
    .find(({ name }) => name === 'wrestlefest');
  const modesOf = (strategy) =>
    modes.filter(({ strategies }) => strategies.some(({ name }) => name === strategy)).map(({ name }) => name);
  expect(modesOf('optimal')).toEqual(['singles', 'eliminator', 'cage']);
  expect(modesOf('mcts')).toEqual(expect.arrayContaining(['tag', 'royale']));
});
