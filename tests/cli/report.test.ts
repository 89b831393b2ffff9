// What `sim report` leads with, and that the commands it suggests do what they say.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { planted } from '../planted/support.js';
import { workspace } from '../support/cli.js';

const space = workspace();
const FEW = ['--games', '3000', '--seed', '1', '--workers', '1'];

/** The words after `sim` of the first command for a step. */
function commandFor(text, step) {
  const [, command] = new RegExp(`${step} +sim (.*)`).exec(text);
  return [...command.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((word) => word[1] ?? word[2] ?? word[3]);
}

test("a designer's game: the concern leads, its game shows it, and its fix is found", () => {
  cpSync(planted('mirror'), join(space.folder, 'my game.ts'));
  space.text('run', 'my game.ts', '--set', 'edge=20', '--name', 'mine', ...FEW);
  const text = space.text('report');
  expect(text).toMatch(/intervals\.\n\nOne thing needs your attention\n\n1\. The second seat wins too often\n/);
  expect(text.match(/A seat is|A score is|Points are/g)).toEqual(['A seat is', 'A score is', 'Points are']);
  expect(text).toMatch(/Nothing found, or too noisy to say: dominant and dominated; /);
  expect(text).not.toContain('There is nothing to compare');

  expect(space.json(...commandFor(text, 'See one such game')).seats[1].result).toBe('win');
  const fix = commandFor(text, 'Try a fix');
  expect(fix.slice(0, 4)).toEqual(['tune', 'my game.ts', '--set', 'edge=20']);
  const { outcome, changes } = space.json(...fix.with(-1, 'edge=20..60:10'), '--seed', '1', '--workers', '1');
  expect([outcome, changes[0].to]).toEqual(['met', 40]);
});

test('a run that kept no request is set up again from its plan', () => {
  const entrants = ['--entrant', 'owl', '--entrant', 'mouse', '--set', 'step=15'];
  const { path, matchups } = space.json('run', planted('tie'), ...entrants, ...FEW);
  const file = join(path, 'manifest.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), request: undefined }));
  const [, ...play] = commandFor(space.text('report'), 'Check under learned play');
  expect(space.json('run', ...play, ...FEW).matchups).toEqual(matchups);
});

test('a merged or resumed run has it in its JSON too', () => {
  const shards = ['1/2', '2/2'].map((shard) => space.json('run', planted('mirror'), ...FEW, '--shard', shard).path);
  const { run, attention } = space.json('merge', ...shards);
  expect(attention.concerns).toMatchObject([{ kind: 'seats' }]);
  expect(space.json('resume', run).attention).toEqual(attention);
});

test('the stored runs of the first format lead with it too', () => {
  const kept = join(PACKAGE_ROOT, 'tests', 'fixtures', 'runs', 'format-1');
  cpSync(kept, join(space.folder, 'old'), { recursive: true });
  for (const run of ['singles', 'campaign', 'own-game']) {
    const { headline } = space.json('report', run, '--data', 'old').attention;
    expect(space.text('report', run, '--data', 'old')).toContain(`\n\n${headline}\n\n`);
  }
});
