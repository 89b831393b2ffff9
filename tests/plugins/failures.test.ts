// Plugins that go wrong, through the built program.
import { beforeAll, describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { failure, gameThat } from './support.js';

const space = workspace();
const RUN = ['--seed', '1', '--games', '20000', '--workers', '1'];
const LIMITS = { BALANCELAB_PLUGIN_SECONDS: '1', BALANCELAB_PLUGIN_MEGABYTES: '100' };

const FILL_THE_HEAP = 'const all = []; for (;;) all.push(new Array(10000).fill(0.5));';
const FILL_BUFFERS = 'const all = []; for (;;) all.push(new Uint8Array(1e6).fill(1));';

/** Under the low limit that the mischief should meet. The other stays high, since a busy machine is slow. */
function limited(mischief, work) {
  const name = mischief.includes('all.push') ? 'BALANCELAB_PLUGIN_MEGABYTES' : 'BALANCELAB_PLUGIN_SECONDS';
  if (mischief.includes('for (;;)')) space.env[name] = LIMITS[name];
  try {
    return work();
  } finally {
    delete space.env[name];
  }
}

describe('a game', () => {
  /** The first in which the d1000 shows 1000, from a run of the same game with no mischief. */
  let doomed = 0;
  beforeAll(() => {
    space.write('calm.js', gameThat(''));
    space.text('run', 'calm.js', ...RUN);
    [{ doomed }] = space.json('query', 'SELECT min(game)::INT AS doomed FROM games WHERE face = 1000');
    expect(doomed).toBeGreaterThan(100);
  });

  test.each([
    ['throw new Error("oops");', 'bad.js:5: Error: oops'],
    ['throw null;', 'bad.js: it threw null'],
    ['process.exit(0);', 'bad.js:5: it called process.exit()'],
    ['Math.random();', 'bad.js:5: Math.random() is not reproducible'],
    ['for (;;) {}', 'bad.js: it seems to loop for ever'],
    ['for (;;) table.choose(0, [1, 2]);', 'bad.js: it seems to loop for ever'],
    [FILL_THE_HEAP, 'bad.js: it ran out of memory'],
    [FILL_BUFFERS, 'bad.js: it ran out of memory'],
  ])('%s ends the run, naming the file and the game, and keeps the batches before', (mischief, message) => {
    space.write('bad.js', gameThat(mischief));
    expect(limited(mischief, () => failure(space, 'run', 'bad.js', ...RUN))).toContain(
      `game ${doomed} failed: ${message}`,
    );
    const [{ status, games }] = space.json('runs');
    expect(status).toBe('incomplete');
    expect(games).toBeGreaterThan(0);
    expect(games).toBeLessThanOrEqual(doomed);
  });

  test('the replay of a game that hangs is stopped too', () => {
    space.write('hangs.js', gameThat('for (;;) {}'));
    limited('for (;;)', () => {
      failure(space, 'run', 'hangs.js', ...RUN);
      expect(failure(space, 'replay', '--game', `${doomed}`)).toContain(
        `game ${doomed} failed: hangs.js: it seems to loop`,
      );
    });
  });
});

test.each([
  ['throw new Error("oops");', 'loading.js:1: Error: oops'],
  ['process.exit(0);', 'loading.js:1: it called process.exit()'],
  ['Math.random();', 'loading.js:1: Math.random() is not reproducible'],
  ['for (;;) {}', 'loading.js: it seems to loop for ever'],
  [FILL_BUFFERS, 'loading.js: it ran out of memory'],
])('%s while the file is loading ends the run', (mischief, message) => {
  space.write('loading.js', `${mischief}\n${gameThat('')}`);
  expect(limited(mischief, () => failure(space, 'run', 'loading.js'))).toContain(`error: ${message}`);
});

test('a file that does not compile is bad input, with its line', () => {
  space.write('src/broken.ts', 'const a = 1;\nconst b = ;\n');
  space.write('src/uses.ts', "import './broken.js';");
  space.write('src/none.ts', 'export const game = {};');
  space.write('src/lost.ts', "\nimport 'balancelab/wrestlefst';");
  expect(space.refusal('run', './src/broken.ts')).toBe('error: ./src/broken.ts:2: Unexpected ";"');
  expect(space.refusal('run', '--strategy', 'src/uses.ts')).toMatch(/broken\.ts:2: .* \(imported by src\/uses\.ts\)/);
  expect(space.refusal('run', 'src/none.ts')).toContain('src/none.ts: has no default export');
  expect(space.refusal('run', 'src/lost.ts')).toMatch(/lost\.ts:2: .* did you mean "balancelab\/wrestlefest"/);
  expect(space.refusal('run', 'src/missing.ts')).toContain('cannot read src/missing.ts');
});

test.each([
  ['bout.defender.hits += 5;', 'the strategy wrote to the state'],
  ['options.reverse();', 'the strategy wrote to its options'],
  ['return "bite";', 'seat \\d chose "bite", which is not one of'],
  ['context.rules.timeLimit = 1;', 'TypeError: Cannot assign to read only property'],
])('a strategy that does %s in one rare position ends the run', (mischief, message) => {
  const body = `if (bout.attacks === 66) { ${mischief} } return 'normal';`;
  space.write('rare.js', `export default (bout, options, me, context) => { ${body} };`);
  const run = ['--strategy', 'rare.js', '--against', 'Bludgeon', '--mode', 'cage', '--set', 'cage.hits=45', ...RUN];
  expect(failure(space, 'run', ...run)).toMatch(new RegExp(`game \\d+ failed: rare.js(:1)?: ${message}`));
});

test.each([
  ['the clock', '', 'new Date().getMonth()'],
  ['a count of games', 'let played = 0;', 'played++ % 2'],
  ['random bytes read as it loads', "const salt = require('node:crypto').randomInt(1e9);", 'salt'],
])('a game that depends on %s is not reproducible', (_, setup, value) => {
  space.write('moody.js', `${setup}\n${gameThat('').replace('table.roll(1000)', value)}`);
  expect(failure(space, 'run', 'moody.js', ...RUN)).toMatch(/moody.js is not reproducible: game \d+ was played twice/);
});

test('a game that outlasts the time limit in steps that do not is left to finish', () => {
  const wait = 'const end = Date.now() + 100; while (Date.now() < end);';
  space.write(
    'slow.js',
    `export default { start: () => ({ n: 0 }), step(s) { ${wait} if (++s.n === 15) return { top: [0] }; } };`,
  );
  expect(limited('for (;;)', () => space.json('run', 'slow.js', '--games', '1', '--workers', '1')).games).toBe(1);
});

test('what a plugin prints goes to stderr', () => {
  space.write('chatty.js', `console.log('loading');\n${gameThat("console.log('rare'); process.stdout.write('raw');")}`);
  const { stdout, stderr } = space.sim('run', 'chatty.js', ...RUN, '--json');
  expect(JSON.parse(stdout).games).toBe(20000);
  expect(stderr).toMatch(/loading[\s\S]*rare\nraw/);
});
