import { join } from 'node:path';
import { expect, test } from 'vitest';
import { balanceOf } from '../../sim/reports/balance.js';
import { findRun } from '../../sim/store/runs.js';
import { workspace } from '../support/cli.js';

const space = workspace();
const [FAST, STRONG] = ['Spd4 Str0 Sta0', 'Spd0 Str4 Sta0'];
const FIELD = ['--entrant', 'speed=4,strength=0,stamina=0', '--entrant', 'speed=0,strength=4,stamina=0'];

test('the terminal, the JSON and the filtered views agree on the findings of a run', () => {
  const strategies = ['--strategy', 'steady', '--strategy', 'random'];
  const { findings, attention, matchups, path } = space.json(
    'run',
    ...FIELD,
    ...strategies,
    '--games',
    '12k',
    '--seed',
    '1',
  );
  const printed = space.text('report').replace(/\s+/g, ' ');
  for (const sentence of attention.found.flatMap((name) => findings[name].sentences))
    expect(printed).toContain(sentence);
  expect([attention.found, attention.empty]).toEqual([
    expect.arrayContaining(['dominance']),
    expect.arrayContaining(['cycles']),
  ]);

  const run = findRun(join(path, '..'), undefined);
  expect(balanceOf(run).findings).toEqual(findings);
  const scoreOf = (entrant, opponent) =>
    matchups.find((each) => each.entrant === entrant && each.opponent === opponent).score;
  const [fast, strong] = [`${FAST} (random)`, `${STRONG} (random)`];
  expect(balanceOf(run, { strategy: 'random' }).findings.counters.best).toMatchObject([
    { counter: fast, entrant: strong, score: expect.closeTo(scoreOf(fast, strong), 12) },
  ]);
  const steady = `${FAST} (steady)`;
  expect(balanceOf(run, { strategy: 'steady', opponent: strong }).findings.counters.best).toMatchObject([
    { counter: steady, entrant: strong, score: scoreOf(steady, strong) },
  ]);
});
