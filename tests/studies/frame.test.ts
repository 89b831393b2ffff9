import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startStudy } from '../../dashboard/server/routes/studies.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { Tally } from '../../sim/reports/tally.js';
import { requestOfPlan } from '../../sim/runs/run-again.js';
import { commandLine } from '../../sim/studies/command.js';
import { studyNamed } from '../../sim/studies/list.js';
import { Session } from '../../sim/studies/session.js';
import { listStudies, readStudy, runStudy } from '../../sim/studies/study.js';
import { workspace } from '../support/cli.js';
import { highRoll, inThread } from './support.js';

const game = highRoll();

test('work overlaps, and results keep the order of the items', async () => {
  const finish = [];
  const session = new Session(inThread());
  const results = session.map(['a', 'b', 'c'], (item) => new Promise((resolve) => finish.push(() => resolve(item))));
  await expect.poll(() => finish.length).toBe(3);
  for (const each of finish.toReversed()) each();
  expect(await results).toEqual(['a', 'b', 'c']);
});

test('the first failure stops the other plans', async () => {
  const plan = await makePlan({ game, games: 1e9 });
  const session = new Session(inThread());
  const work = (place) => (place === 1 ? Promise.reject(new Error('broken')) : session.extend(new Tally(plan)));
  await expect(session.map([0, 1, 2, 3], work)).rejects.toThrow('broken');
});

test('progress counts every game, and a study that is stopped stores nothing', async () => {
  const { runs: data } = workspace();
  const seen = [];
  const compare = (options) =>
    runStudy(studyNamed('compare'), { game, games: 900 }, { toSet: ['perLuck=1'] }, inThread(), { data, ...options });
  const stopper = new AbortController();
  await expect(
    compare({ signal: stopper.signal, onProgress: (played) => played > 0 && stopper.abort() }),
  ).rejects.toThrow();
  expect(listStudies(data)).toEqual([]);

  const study = await compare({ onProgress: (...counts) => seen.push(counts) });
  expect([seen[0], seen.at(-1), study.gamesPlayed]).toEqual([[0, 3600], [3600, 3600], 3600]);
  expect(readStudy(data, study.study)).toEqual(JSON.parse(JSON.stringify(study)));
});

test('a damaged or newer study is listed with its problem, and a path is no id', () => {
  const space = workspace();
  const [damaged, newer] = ['20300101-000000000-sweep-0000', '20200101-000000000-sweep-0000'];
  space.write(`data/runs/studies/${damaged}.json`, '{');
  space.write(`data/runs/studies/${newer}.json`, '{"format":2}');
  expect(listStudies(space.runs)).toMatchObject([
    { study: damaged, problem: expect.stringContaining('is damaged') },
    { study: newer, problem: expect.stringContaining('needs a newer balancelab') },
  ]);
  expect(() => readStudy(space.runs, `../studies/${newer}`)).toThrow('there is no study');
});

test.each([
  { strategies: ['steady', 'flyer'], set: ['pin.2.need=7', 'submission=[{from: 0, need: 5}]'], stepLimit: 99 },
  {
    entrants: ['"A, the ""first""",speed=1,strength=1,stamina=2,strategy=flyer'],
    against: ['Bludgeon', 'Spd4 Str0 Sta0'],
  },
  { mode: 'season', seats: 3 },
])('a stored run of %j can be asked for again', async (request) => {
  const plan = await makePlan({ seed: 1, ...request });
  expect(await makePlan(await requestOfPlan(plan))).toEqual(plan);
});

test('the command prints and stores its study, whose command gives it again', () => {
  const space = workspace();
  const flags = ['--games', '420', '--strategy', 'steady', '--workers', '1'];
  const first = space.json('compare', '--to-set', 'bruteForce.hits=3', ...flags);
  const { path, ...stored } = first;
  expect(Object.keys(first.entrants[0])).toEqual(
    expect.arrayContaining(['label', 'before', 'after', 'change', 'low', 'high', 'significant']),
  );
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(stored);
  expect(space.text(...first.command, '--workers', '1')).toContain(first.verdict);
  expect(readdirSync(join(space.runs, 'studies'))).toHaveLength(2);
});

test.each([
  [
    'sweep',
    { show: 'draws', precision: 0.005, vary: ['a=1,2', 'b=3,4'] },
    '--vary a=1,2 --vary b=3,4 --show draws --precision 0.5%',
  ],
  ['robust', { mixes: 0 }, '--mixes 0'],
  ['tune', { targets: ['t'], config: 'c.yaml', out: 'o.yaml', force: true }, '--target t'],
])('the stored command of %s with %j has %s', (name, options, flags) => {
  expect(commandLine(studyNamed(name), { seed: 7 }, options).join(' ')).toBe(`${name} --seed 7 ${flags}`);
});

test.each([
  ['tune', { config: 'tune.yaml' }, 'Unrecognized key: "config"'],
  ['tune', { out: 'tuned.yaml' }, 'Unrecognized key: "out"'],
  ['tune', { force: true }, 'Unrecognized key: "force"'],
  ['tune', { vary: Array(201).fill('a=1') }, 'vary: Too big'],
  ['robust', { precision: '1%' }, 'Unrecognized key: "precision"'],
  ['robust', { mixes: 1001 }, 'mixes must be a whole number from 0 to 1,000'],
  ['sweep', {}, 'vary: Invalid input'],
  ['swep', {}, 'did you mean "sweep"'],
])('a page may not start %s with such options (%#)', async (kind, options, message) => {
  await expect(startStudy({ kind, play: {}, options }, {} as never)).rejects.toThrow(message);
});
