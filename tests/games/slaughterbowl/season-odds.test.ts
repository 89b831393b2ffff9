import { describe, expect, test } from 'vitest';
import { takeAction } from '../../../sim/games/slaughterbowl/season/off-field.js';
import { TOWN_ACTIONS } from '../../../sim/games/slaughterbowl/season/road.js';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { skipper } from '../../../strategies/slaughterbowl/season.js';
import { workspace } from '../../support/cli.js';
import { compiled, simulate } from '../../support/play.js';
import { REGULAR } from './position.js';
import { SEASON } from './road.js';

test('the default team takes the title 5 to 25% of the time, and more often under skipper than journeyman', async () => {
  const { entrants } = await simulate({ ...SEASON, games: 2000, strategies: ['skipper', 'journeyman'] });
  const [thoughtful, plain] = ['skipper', 'journeyman'].map((name) =>
    entrants.find(({ strategy }) => strategy === name),
  );
  expect(thoughtful.build).toBe('4× Arm2 Leg3 Brain3 Body2 Smile1');
  expect(thoughtful.low).toBeGreaterThan(0.05);
  expect(thoughtful.high).toBeLessThan(0.25);
  expect(thoughtful.low).toBeGreaterThan(plain.high);
});

describe('the last player in the last town', () => {
  const ROADS = 400;
  const win = (road) => +(road.results[5] === 'won');
  const riches = (road) => +(road.money >= 8);
  const OUT = { results: Array(5).fill('lost'), money: 7 };

  test.each([
    ['scout', 'he has an eye for it', { talent: 'eyeForTheOpposition', brain: 3 }, {}, win],
    ['practise', 'he is a point short of Leg 3', { leg: 2, brain: 2, growth: 5 }, {}, win],
    ['fans', 'they love him', { talent: 'goodWithFans', smile: 3, brain: 1 }, {}, win],
    ['lodging', 'there are no beds yet', { smile: 2, brain: 1 }, { drowsiness: 1 }, win],
    ['work', 'the team is out, and a coin short of his goal', { goal: 'money' }, OUT, riches],
    ['recover', 'he has a condition', { conditions: 1 }, {}, win],
  ])('does best to pick %s when %s, and skipper does', async (best, _, own, { drowsiness = 0, ...team }, aim) => {
    const ready = await compiled(SEASON);
    const { rules } = ready.plan;
    const arrive = (number) => {
      const road = ready.start(number);
      Object.assign(road, { stop: 5, phase: 'town', actor: 3, results: ['won', 'won', 'lost', 'lost', 'lost'] });
      Object.assign(road, structuredClone(team));
      Object.assign(road.players[3], own);
      road.prepared.drowsiness = drowsiness;
      return road;
    };
    const chanceAfter = (action) => {
      let successes = 0;
      for (let number = 0; number < ROADS; number++) {
        const road = arrive(number);
        takeAction(road, ready.table, rules.season, action);
        road.phase = 'game';
        ready.game.step(road, ready.table);
        successes += aim(road);
      }
      return successes / ROADS;
    };
    const open = TOWN_ACTIONS.filter((action) => action !== 'recover' || own.conditions > 0);
    const nextBest = Math.max(...open.filter((action) => action !== best).map(chanceAfter));
    expect(chanceAfter(best)).toBeGreaterThan(nextBest + 0.03);
    expect(skipper.create({ rules }).choose({ ...arrive(0), asked: 'townAction' }, open)).toBe(best);
  });
});

test('it runs with no other flags, tells its story, and gives the same results on any number of workers', async () => {
  expect(await makePlan(SEASON)).toMatchObject({
    games: 10_000,
    entrants: [{ label: 'Regulars' }, { strategy: 'schemer' }],
  });
  const here = workspace();
  const rowsOn = (workers) => {
    here.text('run', 'slaughterbowl', '--mode', 'season', '--games', '60', '--seed', '4', '--workers', workers);
    return here.json('query', 'SELECT * EXCLUDE (run) FROM games ORDER BY game');
  };
  const alone = rowsOn('1');
  expect(alone).toHaveLength(60);
  expect(rowsOn('2')).toEqual(alone);

  const report = here.text('report');
  for (const part of [
    'A place in the final',
    'The Slaughter Bowl',
    'stop 6 (capital)',
    'Conditions',
    'Fame',
    'Money',
    'goal',
    'ours',
  ])
    expect(report).toContain(part);
  expect(here.text('replay', '--game', '0', '--inner', '1')).toContain('Full time');
});

test('a sample never draws one indulgence twice', async () => {
  const { entrants } = await makePlan({ ...SEASON, sample: 100, seed: 1 });
  const kinds = entrants
    .slice(0, 100)
    .map(({ members: [first] }) => new Set([first.indulgence1, first.indulgence2, first.indulgence3]).size);
  expect(kinds).toEqual(Array(100).fill(3));
});

test.each([
  [{ entrants: [`${REGULAR},indulgence1=gambler`] }, 'indulgence1 and indulgence3 are both gambler'],
  [{ set: ['season.route.2=prot'] }, 'names "prot", but the opponents are village'],
  [{ set: ['season.final=constructor'] }, 'names "constructor"'],
  [{ set: ['season.opponents.city={tray: 4, black: 1, white: 1, yellow: 1, red: 1}'] }, 'opponents.city'],
  [{ set: ['season.stops=2'] }, 'more than season.stops (2)'],
  [{ set: ['season.crew.members.coach.helps=work'] }, 'helps'],
  [{ set: ['season.travel.events=[]'] }, 'season.travel.events'],
  [{ against: ['city'] }, 'set by the rules key season.route'],
])('%j is refused with the cause', async (request, cause) => {
  const refusal = { name: 'InputError', message: expect.stringContaining(cause) };
  await expect(makePlan({ ...SEASON, ...request })).rejects.toMatchObject(refusal);
});
