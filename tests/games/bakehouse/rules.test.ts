import { describe, expect, test } from 'vitest';
import { leaves } from '../../../sim/base/key-paths.js';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { columnsOf } from '../../support/play.js';
import { SIXES } from './support.js';

const plan = (request) => makePlan({ game: 'bakehouse', seed: 1, ...request });
const { rules } = await plan();

describe('every rules key changes results', () => {
  // Random play with few HP reaches every rule.
  const played = (set) =>
    columnsOf({ game: 'bakehouse', mode: 'trios', games: 400, strategies: ['random'], set: ['hp=8', ...set] });
  const before = played([]);
  const ofBuilds = ['skillTotal', 'skillFloor', 'skillCap'];
  const ofTours = /^(tour|scene|merchandising)/;
  const changes = leaves(rules)
    .filter(([key]) => !ofTours.test(key))
    .filter(([key]) => !ofBuilds.includes(key) && !key.startsWith('skillsFor') && key !== 'exchangesBreakTies')
    .map(([key, value]) => {
      if (key === 'dramaMargins.0') return 'dramaMargins=[2, 3, 5, 8]';
      return `${key}=${typeof value === 'boolean' ? !value : value + (/Above/.test(key) ? 5 : 1)}`;
    });
  const skillLists = Object.keys(rules.skillsFor).map((use) => `skillsFor.${use}=[strength, smarts, passion]`);

  test.each([...changes, ...skillLists])('%s', async (change) => {
    expect(JSON.stringify(await played([change])) === JSON.stringify(await before)).toBe(false);
  });

  const toured = (set) =>
    columnsOf({
      game: 'bakehouse',
      mode: 'tour',
      games: 60,
      strategies: ['random'],
      set: ['hp=8', 'audienceStart=25', ...set],
    });
  const tourChanges = leaves(rules)
    .filter(([key]) => ofTours.test(key) && !key.startsWith('tour.shows'))
    .map(([key, value]) => `${key}=${typeof value === 'boolean' ? !value : value + 1}`);
  const touredBefore = toured([]);

  test.each([...tourChanges, 'tour.shows.0=pairs'])('%s changes a tour', async (change) => {
    expect(JSON.stringify(await toured([change])) === JSON.stringify(await touredBefore)).toBe(false);
  });

  test("the tour's keys change nothing in a single show", async () => {
    expect(await played(tourChanges)).toEqual(await before);
  });

  test('exchangesBreakTies: two brawlers who cannot hurt each other enough draw without it', async () => {
    const draws = async (on) => {
      const set = ['hp=1000', `exchangesBreakTies=${on}`];
      const { top } = await columnsOf({ game: 'bakehouse', games: 200, strategies: ['brawler'], set });
      return top.filter((sides) => sides === 2).length;
    };
    expect(await draws(false)).toBe(200);
    expect(await draws(true)).toBeLessThan(20);
  });

  test('as-written frees every skill, and lets a brawler draw with anyone', async () => {
    const request = { game: 'bakehouse', rules: ['as-written'], set: ['hp=1000'], games: 100 };
    const entrants = [`${SIXES},strategy=brawler`, 'Iron Crumpet,strategy=showoff'];
    expect(new Set((await columnsOf({ ...request, entrants })).top)).toEqual(new Set([2]));
    expect(Object.values((await plan(request)).rules.skillsFor).map(({ length }) => length)).toEqual([6, 6, 6, 6]);
  });
});

describe('builds', () => {
  test('the quirk defaults to heel, and the signature to the first highest skill', async () => {
    const { entrants } = await plan({ entrants: ['Str4 Sma1 Fin10 Sta1 Sho10 Pas10', SIXES] });
    expect(entrants.map(({ members }) => members[0])).toMatchObject([
      { quirk: 'heel', signature: 'finesse' },
      { quirk: 'heel', signature: 'strength' },
    ]);
  });

  test('a lower floor refunds points', async () => {
    const entrants = ['Str-4 Sma10 Fin10 Sta10 Sho10 Pas0', SIXES];
    expect((await plan({ entrants, set: ['skillFloor=-10'] })).entrants[0].members[0].strength).toBe(-4);
    await expect(plan({ entrants })).rejects.toThrow('strength must be from 1 to 10, not -4');
  });

  test('a sample is even over builds, quirks and signatures', async () => {
    const members = (await plan({ sample: 1000 })).entrants.map((entrant) => entrant.members[0]);
    const expectShare = (key, value, share) => {
      const found = members.filter((member) => member[key] === value).length;
      expect(Math.abs(found - 1000 * share), `${key}=${value}`).toBeLessThan(4 * Math.sqrt(1000 * share * (1 - share)));
    };
    // The ways in which `skills` numbers from 1 to 10 add up to `total`.
    const ways = (skills, total) =>
      skills === 0
        ? +(total === 0)
        : [...Array(10).keys()].reduce((sum, n) => sum + ways(skills - 1, total - n - 1), 0);
    const builds = ways(6, 36);
    for (const level of [1, 6, 10]) {
      for (const key of ['strength', 'passion']) expectShare(key, level, ways(5, 36 - level) / builds);
    }
    for (const quirk of Object.keys(rules.quirks)) expectShare('quirk', quirk, 1 / 4);
    expectShare('signature', 'stamina', 1 / 6);
  });
});

test.each([
  [{ entrants: [SIXES.replace('6', '7'), SIXES] }, 'add up to 37, but must add up to exactly 36 (skillTotal)'],
  [{ entrants: [SIXES.replace('6', '5'), SIXES] }, 'add up to 35'],
  [{ entrants: ['Str11 Sma5 Fin5 Sta5 Sho5 Pas5', SIXES] }, 'strength must be from 1 to 10, not 11'],
  [{ entrants: [`${SIXES},quirk=heal`, SIXES] }, /quirk "heal".*heel/],
  [{ entrants: [`${SIXES}+${SIXES}`, SIXES] }, 'a side in duel has 1, but this one has 2'],
  [{ mode: 'trios', entrants: [`${SIXES}+${SIXES}`, SIXES] }, 'a side in trios has 3, but this one has 2'],
  [{ mode: 'pairs', entrants: [SIXES, SIXES] }, 'pairs needs at least 3 entrants'],
  [{ mode: 'gauntlet', seats: 4 }, 'gauntlet is for 6 sides'],
  [{ mode: 'tour', seats: 4 }, 'tour is for 6 sides'],
  [{ mode: 'tour', set: ['tour.shows=[duels]'] }, /tour.shows.0.*duel/],
  [{ mode: 'tour', set: ['tour.shows=[]'] }, 'tour.shows'],
  [{ mode: 'tour', set: ['tour.scenesEach=9'] }, 'tour.scenesEach'],
  [{ set: ['skillTotal=61'] }, 'skillTotal must be from 6 to 60'],
  [{ set: ['skillFloor=11'] }, 'skillFloor must be at most skillCap'],
  [{ set: ['skillsFor.mixing=[smarts, finesse]'] }, 'skillsFor.mixing must list at least 3 skills'],
  [{ set: ['skillsFor.fighting=[strength, strength]'] }, 'lists a skill twice'],
  [{ set: ['dramaMargins.2=2'] }, 'dramaMargins.2 must be more than 2'],
  [{ set: ['audienceBands.happyAbove=0'] }, 'must be at least contentFrom'],
  [{ set: ['quirks.odd.skills.luck=1'] }, 'unknown rules key "quirks.odd.skills.luck"'],
  [{ set: ['quirks.Heel={}'] }, 'only in letter case'],
  [{ set: ['quirks.iron lung={}'] }, 'one word'],
])('%j is refused with the cause', async (request, cause) => {
  await expect(plan(request)).rejects.toThrow(cause);
});
