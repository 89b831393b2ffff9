import { join } from 'node:path';
import { expect, test } from 'vitest';
import { specBeside } from '../../sim/check/play-keys.js';
import { loadSuite } from '../../sim/check/suite.js';
import { workspace } from '../support/cli.js';

/** Seat 0 wins 50 + edge games in 100. */
const GAME = `export default {
  title: 'Coin Toss', rules: { edge: 0 }, start: () => ({}),
  step(_, table, rules) { table.choose(0, ['heads', 'tails']); return { top: [table.roll(100) <= 50 + rules.edge ? 0 : 1] }; },
};`;

function project(keys = '', folder = '.') {
  const home = workspace();
  home.write(`${folder}/first.js`, GAME);
  home.write(`${folder}/hold.js`, 'export default (_, options) => options[0];');
  const config = home.write(`${folder}/balance.yaml`, `scenarios:\n  toss: { game: ./first.js, ${keys} }`);
  return { ...home, config };
}

test("a mirror's default drift sees a seat's advantage", () => {
  const home = project();
  expect(home.text('check', '--update')).not.toContain('Warning');
  expect(home.sim('check', '--seed', '1').status).toBe(0);
  const { status, stdout } = home.sim('check', '--seed', '1', '--set', 'edge=50', '--json');
  const failed = JSON.parse(stdout).scenarios[0].findings.filter(({ verdict }) => verdict === 'fail');
  expect(status).toBe(1);
  expect(failed.map(({ figure, value }) => [figure, value])).toEqual([
    ['score in seat 0', 1],
    ['score in seat 1', 0],
  ]);
});

test('a field of unlike entrants has no seats in its default drift', async () => {
  const [{ drift }] = (await loadSuite({ config: project('strategy: [./hold.js, random]').config })).scenarios;
  expect(drift.map(({ quantity }) => quantity.name)).toEqual(['score of hold.js', 'score of random']);
});

test('a mirror that asserts nothing of a seat is warned of', () => {
  const home = project('drift: [], targets: [{ entrant: every, min: 40% }]');
  expect(home.text('check', '--seed', '1')).toContain("cannot show a seat's advantage");
});

test.each([
  ['{ seat: 2, min: 1% }', 'a number from 0 to 1, not 2'],
  ['{ seat: 0, entrant: every, min: 1% }', 'takes no entrant'],
  ['{ seat: every, min: 55% }', "the seats' scores average 50%"],
  ['{ title: Cup, min: 1% }', 'needs an entrant'],
  ['{ entrant: every, title: Cup, min: 1% }', 'has no titles'],
])('the target %s is refused', async (target, message) => {
  await expect(loadSuite({ config: project(`targets: [${target}]`).config })).rejects.toThrow(message);
});

test('labels and strategy files are the same from any folder', () => {
  const home = project(
    'entrants: ["Ann,strategy=./hold.js", Bob], strategy: [hold.js, random], drift: [{ entrant: every, tolerance: 10% }]',
    'ci',
  );
  home.text('check', '--update', '--config', join(home.folder, 'ci/balance.yaml'));
  const [scenario] = JSON.parse(home.text('check', '--seed', '1', '--config', 'ci/balance.yaml', '--json')).scenarios;
  expect(scenario).toMatchObject({ verdict: 'pass', problems: [], entrantChanges: [] });
  expect(scenario.findings.map(({ entrant }) => entrant)).toEqual(['Ann (hold.js)', 'Bob (hold.js)', 'Bob (random)']);
});

test("only a SPEC's strategy file is moved", () => {
  expect(specBeside('ci/b.yaml', '"A,strategy=a.ts",strategy=a.ts:n=2')).toBe(
    '"A,strategy=a.ts",strategy="ci/a.ts:n=2"',
  );
  expect(specBeside('ci/b.yaml', 'A,strategy=mcts:50')).toBe('A,strategy=mcts:50');
});

test('a baseline under other rules than those on disk is warned of', () => {
  const home = project('drift: [{ seat: 0, tolerance: 10% }]');
  const trial = home.text('check', '--update', '--set', 'edge=5');
  expect(trial).toContain('differs from the rules on disk in edge');
  expect(trial).not.toContain('Commit it');
  expect(home.text('check', '--update', '--set', 'edge=0')).toMatch(/^(?!.*Warning).*Commit it/s);
});

test('an own game is chosen by its name or title', async () => {
  const { config } = project();
  for (const game of ['first', 'coin toss']) expect((await loadSuite({ config, game })).scenarios).toHaveLength(1);
  await expect(loadSuite({ config, game: 'second' })).rejects.toThrow('no scenario');
});

test("the odds of the Slaughter Bowl are the team's score in a season", () => {
  const home = workspace();
  const targets = '[{ entrant: every, max: 100% }, { entrant: every, title: The Slaughter Bowl, max: 100% }]';
  home.write(
    'balance.yaml',
    `scenarios:\n  s: { game: slaughterbowl, mode: season, entrants: Regulars, drift: [], targets: ${targets} }`,
  );
  const [score, odds] = JSON.parse(home.sim('check', '--seed', '1', '--games', '200', '--json').stdout).scenarios[0]
    .findings;
  expect(score.value).toBeGreaterThan(0);
  expect(odds).toMatchObject({ figure: 'odds of The Slaughter Bowl for Regulars', value: score.value, count: 200 });
});
