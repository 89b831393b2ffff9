import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makePlan } from '../../sim/plan/make-plan.js';
import { workspace } from '../support/cli.js';

const space = workspace();
const read = (name) => readFileSync(join(space.folder, name), 'utf8');

const CONFIG = `
entrants: [Bludgeon, Crazy Joe]
strategy: steady
seed: 1
games: 50k
vary:
  bruteForce.hits: 1..6
targets:
  - { entrant: Bludgeon, min: 38% }
`;

test('tune writes an overlay of its changes, and never over another file', async () => {
  space.write('design/tune.yaml', CONFIG);
  space.write('tuned.yaml', 'mine');
  const tune = ['tune', '--config', 'design/tune.yaml'];
  expect(space.refusal(...tune, '--out', 'tuned.yaml')).toContain('add --force');

  const found = space.json(...tune, '--workers', '2');
  expect([found.outcome, found.out, read('tuned.yaml'), read('tuned-2.yaml')]).toEqual([
    'met',
    'tuned-2.yaml',
    'mine',
    found.overlay,
  ]);
  // The stored command needs no config, and gives the same on fewer workers.
  const text = space.text(...found.command, '--workers', '1', '--out', 'tuned.yaml', '--force');
  expect(read('tuned.yaml')).toBe(found.overlay);
  expect(text).toContain(found.verdict);
  expect(text).toMatch(/bruteForce.hits +1 +\d +the author's/);

  const { ruleChanges } = await makePlan({ rules: [join(space.folder, 'tuned.yaml')] });
  expect(found.changes).toEqual(ruleChanges.map((change) => ({ ...change, origin: 'stated' })));

  const missed = space.sim(...tune, '--target', 'measure=draws,min=90%', '--games', '5k', '--workers', '1');
  expect([missed.status, missed.stdout]).toEqual([1, expect.stringContaining('No rules were found')]);
});

test('best prints its picks as SPECs', () => {
  const text = space.text(
    'best',
    '--against',
    'Bludgeon',
    '--strategy',
    'steady',
    '--games',
    '20k',
    '--seed',
    '1',
    '--workers',
    '1',
  );
  expect(text).toMatch(/1 {2}--entrant speed=[234],strength=0,stamina=[012],strategy=steady\n/);
  expect(text).toContain('raced all 15 sides');
});
