// The routes that forms ask, through a real server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BLANK_SETUP, fieldOf, specOfRow } from '../../dashboard/setup.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { quickOdds } from '../../sim/runs/quick-odds.js';
import { workspace } from '../support/cli.js';
import { AWKWARD_ENTRANTS, type Served, serve } from './served.js';

const space = workspace();
let server: Served;
beforeAll(async () => {
  server = await serve(space);
});
afterAll(() => server.stop());

async function answer(name, input) {
  const { status, body } = await server.post(name, input);
  expect(status, body.error).toBe(200);
  return body;
}
const finished = async (name, input) => server.job((await answer(name, input)).id);
const fileOf = (name, contents) => ({ name, base64: Buffer.from(contents).toString('base64') });
const planOf = (run) => JSON.parse(readFileSync(join(space.runs, run, 'manifest.json'), 'utf8')).plan;
const plain = (value) => JSON.parse(JSON.stringify(value));
const EVERY_MODE = space.json('games').flatMap(({ name, modes }) => modes.map((mode) => [name, mode.name]));

test.each(EVERY_MODE)('the usual field of %s %s is the same field once it is rows', async (game, mode) => {
  const { field } = await answer('roles', { game, mode });
  const builds = ({ entrants }) =>
    entrants.map(({ memberBuilds, strategy, extras }) => [memberBuilds, strategy, extras]);
  const usual = await makePlan({ game, mode });
  const asListed = await makePlan({ game, mode, ...fieldOf({ ...BLANK_SETUP, entrants: field.usualField }) });
  expect(asListed.entrants).toEqual(usual.entrants);
  const edited = field.usualField.map((row) => ({ ...row, listed: undefined }));
  const asEdited = await makePlan({ game, mode, ...fieldOf({ ...BLANK_SETUP, entrants: edited }) });
  expect(builds(asEdited)).toEqual(builds(usual));
  expect(asEdited.entrants.map(({ label }) => label)).toEqual(usual.entrants.map(({ label }) => label));
});

test('a first look is the start of a run, in whole rounds, and never waits for a player to be trained', async () => {
  const play = { entrants: ['Bludgeon', 'Crazy Joe', 'Spd4 Str0 Sta0'], strategies: ['steady'], seed: 0 };
  const { scores, games } = await quickOdds(await makePlan({ ...play, games: 100 }), 600_000);
  const flags = play.entrants.flatMap((spec) => ['--entrant', spec]);
  const { entrants } = space.json('run', ...flags, '--strategy', 'steady', '--seed', 0, '--games', 96);
  expect(games).toBe(96);
  expect(scores).toEqual(entrants.map(({ label, games, score, low, high }) => ({ label, games, score, low, high })));
  expect((await answer('odds', { strategies: ['learned'] })).lack).toMatch(/must learn/);
});

describe('a dropped file', () => {
  test.each([
    ['wrestlefest', 'season', 'roster.xlsx'],
    ['slaughterbowl', 'gameday', 'roster.csv'],
    ['bakehouse', 'trios', 'roster.yaml'],
  ])('gives the field that the command line reads from it: %s %s, %s', async (game, mode, name) => {
    space.text('new', 'roster', name, '--game', game, '--mode', mode);
    const file = join(space.folder, name);
    const read = await answer('read-roster', { game, mode, file: fileOf(name, readFileSync(file)) });
    const [dropped, given] = await Promise.all(
      [fieldOf({ ...BLANK_SETUP, ...read }), { roster: file }].map((field) =>
        makePlan({ game, mode, seed: 1, ...field }),
      ),
    );
    expect(plain(dropped)).toEqual(plain(given));
  });

  test('of rules becomes edits, on top of those that were made', async () => {
    const file = fileOf('mine.yaml', 'timeLimit: 10\nbruteForce: { hits: 3 }');
    const { set } = await answer('read-rules', {
      game: 'wrestlefest',
      set: ['timeLimit=5', 'followUp.target=7'],
      file,
    });
    expect(set.sort()).toEqual(['bruteForce.hits=3', 'followUp.target=7', 'timeLimit=10']);
  });

  test('is data only, is blamed by its own name, and has a limit', async () => {
    const code = space.write('own.js', 'export default {}');
    for (const [route, file, cause] of [
      [
        'read-roster',
        fileOf('r.yaml', `- Bludgeon\n- { name: Crazy Joe, strategy: ${JSON.stringify(code)} }`),
        /^r\.yaml:2: this strategy is a file/,
      ],
      ['read-roster', fileOf('game.ts', 'export default {}'), /^game\.ts: only data/],
      [
        'read-roster',
        fileOf('../../r.csv', 'name,speed,strength,stamina\nAce,9,0,0'),
        /^\.\.\/\.\.\/r\.csv:2: Ace: speed must be/,
      ],
      ['read-rules', fileOf('r.yaml', 'timeLimit: 5\ntimeLimt: 6'), /^r\.yaml:2: unknown rules key/],
      [
        'read-rules',
        fileOf('long.json', JSON.stringify({ pin: Array.from({ length: 4000 }, (_, from) => ({ from, need: 5 })) })),
        /^long\.json: changes too much/,
      ],
      ['read-rules', fileOf('big.yaml', '#'.repeat(1_000_001)), /^big\.yaml is over 1,000,000 bytes$/],
    ]) {
      expect(await server.post(route, { file })).toEqual({
        status: 400,
        body: { error: expect.stringMatching(cause) },
      });
    }
  });
});

test('no form can name a file', async () => {
  const [code, rules] = [space.write('own.js', 'export default {}'), space.write('rules.yaml', 'timeLimit: 10')];
  const sides = (entry) => ({ sides: { entrants: ['Bludgeon', entry] } });
  for (const [route, input, cause] of [
    ['play', sides({ name: 'Crazy Joe', strategy: code }), 'unknown strategy'],
    ['play', sides(`Crazy Joe,strategy=mcts:5:with=${code}`), 'unknown strategy'],
    ['odds', sides({ name: 'Crazy Joe', strategy: ` ${code}` }), 'unknown strategy'],
    ['roles', { game: code }, 'unknown game'],
    ['sample', { sample: 1, rules: [rules] }, 'unknown variant'],
    ['read-roster', { game: code, file: fileOf('r.yaml', '[]') }, 'unknown game'],
    ['read-rules', { variant: rules, file: fileOf('r.yaml', '{}') }, 'unknown variant'],
    ['subject', { play: { rules: [rules] } }, 'unknown variant'],
    ['options', { play: { strategies: [code] } }, 'unknown strategy'],
    ['suggestions', { play: { game: code } }, 'unknown game'],
    ['trial', { study: '../x', games: 1, set: ['timeLimit=1'] }, 'there is no study'],
  ]) {
    expect(await server.post(route, input), route).toEqual({
      status: 400,
      body: { error: expect.stringContaining(cause) },
    });
  }
});

describe('what is stored', () => {
  const requestOf = ({ game, setup }) => ({
    game,
    mode: setup.mode,
    ...fieldOf(setup),
    against: setup.against.map(specOfRow),
    strategies: setup.strategies[setup.mode],
    set: setup.set,
    games: setup.games,
    seed: setup.seed,
  });

  test('a run, repeated with no change, is the same plan', async () => {
    const rules = space.write('short.yaml', 'timeLimit: 9');
    const first = space.json(
      'run',
      ...AWKWARD_ENTRANTS,
      '--against',
      'Bludgeon',
      '--strategy',
      'flyer',
      '--rules',
      rules,
      '--games',
      12,
    );
    const team = { name: 'Us', members: ['Bludgeon', 'Crazy Joe'] };
    const second = await finished('play', { mode: 'tag', sides: { entrants: [team, 'Bludgeon'] }, games: 12 });
    for (const run of [first.run, ...second.runs]) {
      const again = await finished('play', requestOf(await server.data('setup', { run })));
      expect(planOf(again.runs[0])).toEqual(planOf(run));
    }
  });

  test("a repeated run keeps its teams' names, and leaves its strategy to be picked again", async () => {
    const roster = space.write('teams.yaml', '- { name: Us, members: [Bludgeon, Crazy Joe] }\n- Amazing Grace');
    for (const flags of [
      ['slaughterbowl', '--roster', 'builtin'],
      ['--mode', 'tag', '--sample', 3],
      ['--mode', 'tag', '--roster', roster],
    ]) {
      const { run, entrants } = space.json('run', ...flags, '--games', 1);
      const filled = await server.data('setup', { run });
      const again = await makePlan({ ...requestOf(filled), games: 1, seed: 1, strategies: ['random'] });
      expect(again.entrants.filter(({ against }) => !against)).toMatchObject(
        entrants.map(({ label, build }) => ({ label, build, strategy: 'random' })),
      );
    }
  });

  test("a team that takes a roster's name is not taken for that entry", async () => {
    const [entry] = (await answer('roles', { mode: 'tag' })).field.roster;
    const namesake = {
      team: entry.listed,
      strategy: '',
      members: [{ name: '', build: { speed: 0, strength: 0, stamina: 4 } }],
    };
    const [alone, together] = await Promise.all(
      [
        [entry, entry],
        [entry, namesake],
      ].map((entrants) => makePlan({ mode: 'tag', ...fieldOf({ ...BLANK_SETUP, entrants }) })),
    );
    expect(together.entrants.map(({ build }) => build)).toEqual([
      alone.entrants[0].build,
      expect.stringContaining('Spd0 Str0 Sta4'),
    ]);
  });

  test("a study's rules open and can be tried, though its file of rules has gone", async () => {
    const rules = space.write('gone.yaml', 'timeLimit: 9');
    const { study } = space.json(
      'compare',
      '--rules',
      rules,
      '--to-set',
      'timeLimit=8',
      '--entrant',
      'Bludgeon',
      '--entrant',
      'Crazy Joe',
      '--games',
      10,
    );
    space.write('gone.yaml', 'timeLimit: 30');
    expect((await server.data('rules', { study })).rules.timeLimit).toBe(9);
    const { runs } = await finished('trial', { study, games: 10, set: ['bruteForce.hits=2'] });
    expect(runs.map(planOf)).toMatchObject(
      [1, 2].map((hits) => ({
        rules: { timeLimit: 9, bruteForce: { hits } },
        entrants: [{ label: 'Bludgeon' }, { label: 'Crazy Joe' }],
      })),
    );
  });

  test('a sweep starts from a run that changed the swept key, and keeps its other changes', async () => {
    const { run } = space.json(
      'run',
      '--set',
      'timeLimit=9',
      '--set',
      'bruteForce.hits=2',
      '--strategy',
      'steady',
      '--games',
      10,
    );
    const { study } = await finished('study', {
      kind: 'sweep',
      run,
      play: { games: 210 },
      options: { vary: ['timeLimit=3,4'] },
    });
    expect(await server.data('study', { study })).toMatchObject({
      axes: [{ values: [3, 4] }],
      ruleChanges: [{ key: 'bruteForce.hits' }],
    });
  });
});
