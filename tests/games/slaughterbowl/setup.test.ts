import { expect, test } from 'vitest';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { workspace } from '../../support/cli.js';
import { columnsOf } from '../../support/play.js';
import { REGULAR } from './position.js';

const game = 'slaughterbowl';

test.each([
  'teamSize=5',
  'morale=3',
  'roundsPerHalf=3',
  'minimumTotal=11',
  'firstYellowRolls=true',
  'smileOnField=true',
  'opponents.village.tray=5',
  'opponents.village.black=4',
  'opponents.village.white=3',
  'opponents.village.yellow=3',
  'opponents.village.red=2',
])('%s changes results', async (setting) => {
  const request = { game, games: 40, entrants: ['arm=2,leg=2,brain=2,body=2,smile=3'], against: ['village'] };
  const [before, after] = await Promise.all([columnsOf(request), columnsOf({ ...request, set: [setting] })]);
  expect(after.teamPoints).not.toEqual(before.teamPoints);
});

test('the default field is the roster against all three opponents, with the default team first', async () => {
  const { entrants } = await makePlan({ game });
  expect(entrants[0]).toMatchObject({ build: '4× Arm2 Leg3 Brain3 Body2 Smile1', strategy: 'playmaker' });
  expect(entrants[0].members[0]).toMatchObject({ talent: 'none' });
  expect(entrants.filter(({ against }) => against).map(({ label, strategy }) => `${label} ${strategy}`)).toEqual([
    'village schemer',
    'city schemer',
    'champions schemer',
  ]);
});

test('buildPoints and statCap set what may be built', async () => {
  const request = { game, entrants: ['arm=4,leg=3,brain=3,body=2,smile=1'] };
  await expect(makePlan({ ...request, set: ['statCap=4'] })).rejects.toThrow('buildPoints');
  await expect(makePlan({ ...request, set: ['buildPoints=13'] })).rejects.toThrow('arm must be from 1 to 3');
  expect((await makePlan({ ...request, set: ['statCap=4', 'buildPoints=13'] })).entrants[0].members[0].arm).toBe(4);
});

test.each([
  [{ entrants: ['arm=3,leg=3,brain=3,body=2,smile=1'] }, 'add up to 12, but must add up to at most 11'],
  [{ entrants: [`${REGULAR}+${REGULAR}`] }, 'has 3 to 6, but this one has 2'],
  [{ entrants: [Array(7).fill(REGULAR).join('+')] }, 'has 3 to 6, but this one has 7'],
  [{ entrants: [`${REGULAR},talent=raly`] }, 'rally'],
  [{ entrants: [`${REGULAR},goal=fmae`] }, 'did you mean "fame"?'],
  [{ entrants: [`${REGULAR},strategy=shooter`] }, 'shooter'],
  [{ against: ['Orcs,tray=4,black=9,white=4,yellow=4,red=3'] }, '20 dice are too many for a 4×4 tray'],
  [{ against: ['city,yellow=0'] }, 'at least one Yellow die'],
  [{ against: ['city,tray=7'] }, 'tray must be from 4 to 6'],
  [{ against: ['city+village'] }, 'has 1, but this one has 2'],
  [{ set: ['opponents.city.black=9'] }, '26 dice are too many for a 5×5 tray'],
  [{ set: ['opponents.city.yellow=0'] }, 'at least one Yellow die'],
  [{ set: ['teamSize=7'] }, 'teamSize'],
  [{ seats: 3 }, 'gameday is for 2 sides'],
])('%j is refused with the cause', async (request, cause) => {
  const refusal = { name: 'InputError', message: expect.stringContaining(cause) };
  await expect(makePlan({ game, ...request })).rejects.toMatchObject(refusal);
});

test("a designer's own opponent is played, reported and replayed", () => {
  const here = workspace();
  here.write('orcs.yaml', 'opponents:\n  orcs: { tray: 5, black: 9, white: 4, yellow: 5, red: 6 }\n');
  const report = here.text('run', game, '--rules', 'orcs.yaml', '--games', '240', '--seed', '1');
  for (const part of ['Score against each opponent', 'orcs', 'score lines', 'Injuries', 'Halves ended by the clock'])
    expect(report).toContain(part);
  expect(here.text('replay', '--game', '0')).toMatch(/a {3}b {3}c {3}d\n +1 +[BWYR][1-6] /);
});

test('a goal is accepted on Game Day, but is neither drawn nor reported', async () => {
  const plan = await makePlan({ game: 'slaughterbowl', seed: 1, entrants: [`${REGULAR},goal=money`], sample: 20 });
  const goals = plan.entrants.filter(({ against }) => !against).map(({ members }) => members[0].goal);
  expect(goals).toEqual(['money', ...new Array(20).fill('fame')]);
  expect(plan.description.traits).toEqual(['talent']);
});
