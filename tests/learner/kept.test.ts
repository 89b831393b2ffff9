import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makePlan } from '../../sim/plan/make-plan.js';
import { keptTrainings, subjectOf, trainAndKeep } from '../../sim/training/kept.js';
import { rematchOf } from '../../sim/training/rematch.js';
import { train } from '../../sim/training/train.js';
import { learnAhead, needsNetworks } from '../../workers/learn-ahead.js';
import { pool } from '../runs/support.js';
import { workspace } from '../support/cli.js';
import { NIM } from './games.js';

const space = workspace();
const game = space.write('nim.js', NIM);
const REGIME = { effort: 0.002, unaided: false };
const subjectFor = async (request) => subjectOf(await makePlan({ game, seed: 7, ...request }));

test('a kept training is that of sim train, fills the cache of learned, and is found by what it depends on', async () => {
  const data = space.runs;
  expect(await trainAndKeep(await subjectFor({ strategies: ['random'] }), REGIME, pool(), { data })).toBe(true);
  const kept = async (request) => keptTrainings(data, await subjectFor(request));
  const [{ training, player }] = await kept({ seed: 8, games: 5 });
  expect(await kept({ set: ['heap=11'] })).toEqual([]);

  const printed = JSON.parse(JSON.stringify(await train({ game }, pool(), REGIME)));
  expect(training).toEqual({ ...printed, seconds: training.seconds });

  const onLearning = () => expect.fail('it was trained twice');
  const plan = await makePlan({ game, strategies: ['learned:0.002'] });
  expect((await learnAhead(plan, pool(), { data, onLearning })).learned).toEqual({ 'learned:0.002': [player] });

  const [folder] = readdirSync(join(data, 'training-cache'));
  const file = join(data, 'training-cache', folder, 'aided-0.002.json');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replace('"isBroken":', '"wasBroken":'));
  expect(await kept({})).toEqual([]);
  writeFileSync(file, text);
});

test('habits are of the field, and not of an opponent with a strategy of its own', async () => {
  const request = { game, entrants: ['Ann'], against: ['Bo,strategy=perfect'], games: 600 };
  const { usual, habits } = await train(request, pool(), REGIME);
  // Greedy takes three whenever it may, and perfect does not.
  expect([usual, habits.options.find(({ option }) => option.includes('3')).usual]).toEqual(['greedy', 1]);
});

test.each([
  ['players who are all alike', {}, undefined, ['learned:0.002', 'learned:0.002 #2']],
  ['named entrants', { entrants: ['Ann', 'Bo'] }, undefined, ['Ann', 'Bo']],
  ['several strategies', { strategies: ['greedy', 'perfect'] }, 'greedy', ['Player', 'Player #2']],
  ['a learned field', { strategies: ['learned'] }, 'greedy', ['Player', 'Player #2']],
])('a rematch of %s has true labels, and needs no training', async (_, request, strategyBefore, labels) => {
  const [kept] = keptTrainings(space.runs, await subjectFor({}));
  const { before, after } = rematchOf(await subjectFor(request), kept, { seed: 7, games: 40 });
  expect(after).toMatchObject({
    seed: 7,
    games: 40,
    entrants: labels.map((label) => ({ label, strategy: 'learned:0.002' })),
  });
  expect(before?.entrants.map(({ label, strategy }) => [label, strategy])).toEqual(
    strategyBefore && labels.map((label) => [label, strategyBefore]),
  );
  expect(await needsNetworks(after)).toBe(false);
});
