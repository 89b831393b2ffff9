import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replayGame } from '../../sim/runs/replay.js';
import { openRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';
import { simulate } from '../support/play.js';
import { example, exampleText, failure, gameThat } from './support.js';

const within = (found, expected, games) =>
  expect(Math.abs(found - expected)).toBeLessThan(4 * Math.sqrt((expected * (1 - expected)) / games));

test.each([1, 2, 3, 8, 20])('a game of only start and step plays with %i seats', async (seats) => {
  // Seat 0 wins on two faces, each other seat on one, and nobody on the last.
  const step = `(_, table) => { const face = table.roll(${seats + 2}); return { top: face > ${seats + 1} ? [] : [(face - 1) % ${seats}] }; }`;
  const game = workspace().write('lots.js', `export default { seats: ${seats}, start: () => ({}), step: ${step} };`);
  const figures = await simulate({ game, games: 20_000 });
  expect(figures.seats).toHaveLength(seats);
  for (const [seat, { score }] of figures.seats.entries()) within(score, (seat === 0 ? 2 : 1) / (seats + 2), 20_000);
});

test('a copy of a built-in strategy, written with its kit, plays exactly the same bouts', async () => {
  const file = workspace().write(
    'steady.ts',
    `import { defineBoutStrategy, Tables } from 'balancelab/wrestlefest';
    export default defineBoutStrategy({ create({ rules }) {
      const tables = new Tables(rules);
      return { choose: ({ defenderDown, defender: { hits } }) =>
        !defenderDown ? 'normal' : tables.need('submission', hits) > tables.need('pin', hits) ? 'submission' : 'pin' };
    } });`,
  );
  const [own, builtIn] = await Promise.all(
    [file, 'steady'].map((each) => simulate({ strategies: [each], games: 5000 })),
  );
  expect([own.matchups, own.measures]).toEqual([builtIn.matchups, builtIn.measures]);
  await expect(simulate({ mode: 'royale', strategies: [file] })).rejects.toThrow('it is for singles, ');
  await expect(simulate({ game: 'slaughterbowl', strategies: [file] })).rejects.toThrow('it is for wrestlefest');
});

test.each([3, 4, 5])('Night Market seats %i alike, and its strategies keep to the rules', async (seats) => {
  const strategies = ['mingler', 'greedy', 'random'];
  const figures = await simulate({ game: example('night-market.ts'), seats, strategies, games: 3000 });
  expect(figures.entrants).toHaveLength(30);
  for (const { score } of figures.seats) within(score, 1 / seats, 3000);
});

test('files load from ESM and CommonJS folders, with their imports, and have one hash wherever they are', () => {
  const space = workspace();
  const hashOf = (file) => {
    const { path } = space.json('run', file, '--games', '20', '--workers', '1');
    return openRun(path).manifest.plan.versions.plugins[0].hash;
  };
  space.write('esm/package.json', '{ "type": "module" }');
  space.write('esm/pig.ts', exampleText('pig.ts'));
  expect(hashOf('esm/pig.ts')).toBe(hashOf(space.write('esm/a/b/pig.ts', exampleText('pig.ts'))));
  space.write('old folder/package.json', '{ "type": "commonjs" }');
  space.write('old folder/rules.json', '{ "sides": 2 }');
  const step = 'step: (_, table, { sides }) => ({ top: [table.roll(sides) - 1] })';
  const game = `{ rules: require('./rules.json'), start: () => ({}), ${step} }`;
  space.write('old folder/coin.js', `module.exports = require('balancelab').defineGame(${game});`);
  expect(hashOf('old folder/coin.js')).toMatch(/^[0-9a-f]{64}$/);
});

describe('a run keeps its plugins', () => {
  const space = workspace();
  const marker = join(space.folder, 'it ran');
  const touch = `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');`;
  let path = '';

  test('and replays with them once the files are edited or gone', () => {
    space.write('pig.ts', exampleText('pig.ts'));
    space.write('timid.js', `${touch}\nexport default ({ pot }) => (pot < 5 ? 'roll' : 'hold');`);
    ({ path } = space.json('run', 'pig.ts', '--strategy', 'hold', '--strategy', './timid.js', '--games', '200'));
    space.write('pig.ts', gameThat(''));
    rmSync(join(space.folder, 'timid.js'));
    const replay = space.json('replay', '--game', '7');
    expect(replay.matchesStored).toBe(true);
    expect(replay.lines[0].text).toMatch(/^Seat 0/);
  });

  test('but nothing else runs them', async () => {
    rmSync(marker);
    space.text('report');
    space.text('runs');
    expect(space.json('query', 'SELECT count(*)::INT AS n FROM games')).toEqual([{ n: 200 }]);
    await expect(replayGame(openRun(path), 7)).rejects.toThrow('which alone run the copy');
    expect(existsSync(marker)).toBe(false);
  });

  test('a plan cannot have a file opened by naming it', async () => {
    const run = openRun(path);
    const game = space.write('bait.js', `${touch}\n${gameThat('')}`);
    const plan = { ...run.manifest.plan, game, versions: { dice: 1, game: 1, strategies: {} } };
    await expect(replayGame({ ...run, manifest: { ...run.manifest, plan } }, 0)).rejects.toThrow('unknown game');
    expect(existsSync(marker)).toBe(false);
  });

  test('and a copy that has been altered is not run', () => {
    for (const file of readdirSync(join(path, 'plugins'))) appendFileSync(join(path, 'plugins', file), '\n');
    expect(failure(space, 'replay', '--game', '7')).toContain('has been altered');
    expect(existsSync(marker)).toBe(false);
  });
});

test('the report of a game with no builds is about its seats', () => {
  const space = workspace();
  space.write('first-wins.js', 'export default { seats: 3, start: () => ({}), step: () => ({ top: [0] }) };');
  const report = space.text('run', 'first-wins.js', '--games', '300');
  expect(report).toContain('First wins: 300 games');
  expect(report).toContain('Seat 0 has an advantage');
  expect(report).not.toMatch(/#2|standard/);
  expect(space.text('games', 'first-wins.js')).toMatch(/copy +the strategy mcts/);
});
