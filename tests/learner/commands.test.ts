import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { digestOf } from '../../sim/learner/file.js';
import { workspace } from '../support/cli.js';
import { NIM } from './games.js';

const space = workspace();
const read = (file) => readFileSync(resolve(space.folder, file), 'utf8');
const LEARNED = ['--strategy', 'learned:0.02'];
let trained = {};

beforeAll(() => {
  space.write('nim.ts', NIM);
  trained = space.json('train', 'nim.ts', '--effort', '0.02', '--games', '400');
});

test('it learns Nim perfectly, and is measured against perfect play', () => {
  expect(trained.file).toBe('nim.learned.json');
  const scores = Object.fromEntries(trained.against.map(({ strategy, score }) => [strategy, score]));
  expect(scores).toMatchObject({ greedy: 1, perfect: 0.5, optimal: 0.5 });
  expect(trained.conclusions.broken).toEqual([
    'The game looks broken.',
    expect.stringMatching(/Seat 0 scores 100\.0%/),
  ]);
});

test('a file of format 1 plays as it did when it was written', () => {
  const flags = [
    '--strategy',
    join(PACKAGE_ROOT, 'tests/fixtures/learned/format-1/nim.json'),
    '--against',
    'strategy=perfect',
  ];
  expect(space.json('run', 'nim.ts', ...flags, '--games', '20').entrants[0].score).toBe(0.5);
});

test('a run keeps the file, so it replays and shards merge when that has gone', () => {
  space.write('copy.json', read(trained.file));
  const flags = ['nim.ts', '--strategy', 'copy.json', '--strategy', 'random', '--games', '200', '--seed', '3'];
  const whole = space.json('run', ...flags);
  for (const shard of ['1/2', '2/2']) space.text('run', ...flags, '--shard', shard, '--data', 'shards');
  rmSync(join(space.folder, 'copy.json'));
  expect(space.json('merge', 'shards').entrants).toEqual(whole.entrants);
  expect(space.json('replay', '--game', '7').matchesStored).toBe(true);
});

test('learned is the player that train cached, and is trained afresh for other rules', () => {
  const cached = () => readdirSync(join(space.runs, 'learned-cache')).length;
  const { stderr, stdout } = space.sim('run', 'nim.ts', ...LEARNED, '--strategy', 'greedy', '--games', '20', '--json');
  expect([stderr, cached()]).toEqual(['', 1]);
  const { plan } = JSON.parse(read(join(JSON.parse(stdout).path, 'manifest.json')));
  expect(plan.learned['learned:0.02']).toEqual([JSON.parse(read(trained.file))]);
  expect(space.sim('run', 'nim.ts', ...LEARNED, '--games', '20', '--set', 'most=2').stderr).toContain(
    'Training "learned"',
  );
  expect(cached()).toBe(2);
});

test('in a sweep and a comparison the players adapt, and those from a file do not', () => {
  const flags = ['nim.ts', '--games', '20', '--against', 'strategy=perfect'];
  const firstSeat = ({ cells }) => cells.map(({ entrants }) => entrants[0].score);
  // From 10 the first player wins by taking 1 of up to two, and 2 of up to three. With up to four, the second wins.
  expect(firstSeat(space.json('sweep', ...flags, ...LEARNED, '--vary', 'most=3,2,4'))).toEqual([0.5, 0.5, 0.5]);
  expect(firstSeat(space.json('sweep', ...flags, '--strategy', trained.file, '--vary', 'most=3,2'))).toEqual([0.5, 0]);
  const moved = (...strategy) => space.text('compare', ...flags, ...strategy, '--to-set', 'most=2').includes('−50.0');
  expect([moved(...LEARNED), moved('--strategy', trained.file)]).toEqual([false, true]);
  const stale = space.sim('run', ...flags, '--strategy', trained.file, '--set', 'most=2');
  expect(stale.stderr).toContain('nim.learned.json was trained on other rules, and has not adapted');
});

test('tune confirms its answer against players who have adapted', () => {
  const target = ['--vary', 'most=2..3', '--target', 'entrant: every, max: 10%', '--games', '4000', '--seed', '1'];
  const { stdout } = space.sim('tune', 'nim.ts', ...LEARNED, '--against', 'strategy=perfect', ...target, '--json');
  const { changes, outcome, warnings, after } = JSON.parse(stdout);
  expect([changes[0].to, outcome, after.entrants[0].score]).toEqual([2, 'missed', 0.5]);
  expect(warnings.join()).toContain('tested on players who have adapted');
});

test('a check fails a strategy that the learner beats, and passes one that it cannot', () => {
  const scenario = (strategy) =>
    `  ${strategy}: { game: nim.ts, strategy: ${strategy}, drift: [], unbeaten: { by: 5%, effort: 0.02 } }\n`;
  space.write('balance.yaml', `scenarios:\n${scenario('greedy')}${scenario('perfect')}`);
  const { scenarios } = JSON.parse(space.sim('check', '--seed', '1', '--json').stdout);
  expect(scenarios.map(({ name, verdict, findings }) => [name, verdict, Math.round(findings[0].value)])).toEqual([
    ['greedy (unbeaten)', 'fail', 50],
    ['perfect (unbeaten)', 'pass', 0],
  ]);
});

test('mcts plays its playouts with a given strategy', () => {
  const scoreOf = (strategy) =>
    space.json('run', 'nim.ts', '--strategy', strategy, '--against', 'strategy=perfect', '--games', '40', '--seed', '1')
      .entrants[0].score;
  expect(scoreOf('mcts:3')).toBeLessThan(0.3);
  expect(scoreOf('mcts:3:with=perfect')).toBe(0.5);
  expect(scoreOf(`mcts:3:with=${trained.file}`)).toBe(scoreOf('mcts:3:with=learned:0.02'));
  expect(space.refusal('run', 'nim.ts', '--strategy', 'mcts:with=mcts')).toContain('looks ahead itself');
  expect(space.refusal('run', 'nim.ts', '--strategy', 'mcts:with=gredy')).toContain('did you mean "greedy"');
});

test('a file that is damaged, newer or for something else is refused with the cause', () => {
  const text = read(trained.file);
  const { digest: _digest, ...contents } = JSON.parse(text);
  const sealed = (changes) =>
    JSON.stringify({ ...contents, ...changes, digest: digestOf({ ...contents, ...changes }) });
  const code = { ...contents.inputs, view: [{ path: ['view', { turn: 'process.exit(9)' }], bands: [0] }] };
  const cases = [
    [text.slice(0, 2000), /bad.json is damaged, as it is not whole JSON/],
    [text.replace(/"weights": "./, '"weights": "/'), /bad.json is damaged, or has been edited/],
    [sealed({ inputs: code }), /bad.json is damaged/],
    [sealed({ weights: 'AAAA' }), /bad.json is damaged/],
    [sealed({ format: 2 }), /format 2, newer than this balancelab reads/],
    [sealed({ mode: 'other' }), /it was trained for the mode other/],
    [sealed({ inputs: { ...contents.inputs, seats: 3 } }), /it was trained for 3 seats, not 2/],
    ['{ "heap": 3 }', /bad.json is not a strategy that "sim train" wrote/],
  ];
  for (const [contents, message] of cases) {
    space.write('bad.json', contents);
    expect(space.refusal('run', 'nim.ts', '--strategy', 'bad.json')).toMatch(message);
  }
  expect(space.refusal('run', '--strategy', trained.file)).toContain(
    'cannot play WrestleFest singles: it was trained for nim',
  );
  space.write('saved.json', `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(space.json('run', 'nim.ts', '--strategy', 'saved.json', '--games', '2').games).toBe(2);
});

test('bad flags are refused before any training, and no other file is replaced', () => {
  expect(space.refusal('train', 'nim.ts', '--effort', '0')).toContain('--effort must be a number from 0.001 to 1000');
  expect(space.refusal('train', 'nim.ts', '--effort', 'lots')).toContain('not "lots"');
  expect(space.refusal('train', 'nim.ts', '--out', 'nim.ts')).toContain('a learned strategy is data');
  expect(space.refusal('train', 'nim.ts', '--out', 'balance.yaml')).toContain('the file exists, and is not');
  expect(space.refusal('train', 'nim.ts', '--strategy', 'mcts')).toContain('cannot practise against mcts');
});

test('Ctrl-C keeps the best so far, beside the whole player that it was to replace', async () => {
  space.write('whole.json', read(trained.file));
  const child = space.start('train', 'nim.ts', '--effort', '20', '--out', 'whole.json', '--workers', '1');
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => {
    stdout += text;
  });
  child.stderr.on('data', (text) => {
    if (!stderr.includes('done, scoring') && `${text}`.includes('done, scoring')) child.kill('SIGINT');
    stderr += text;
  });
  expect((await once(child, 'close'))[0]).toBe(130);
  expect(stdout).toContain('Interrupted. The best player so far is in nim-2.learned.json');
  expect(read('whole.json')).toBe(read(trained.file));
  expect(
    space.json('run', 'nim.ts', '--strategy', 'nim-2.learned.json', '--against', 'strategy=greedy', '--games', '20')
      .entrants[0].score,
  ).toBe(1);
});
