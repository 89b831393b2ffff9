import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { InputError } from '../../sim/base/errors.js';
import { parseWhole } from '../../sim/base/numbers.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { StatSpreads, sampleBuilds } from '../../sim/plan/builds.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { workspace } from '../support/cli.js';

const { write } = workspace();
const FAST = 'speed=4,strength=0,stamina=0';
const entrantsOf = async (request) => (await makePlan({ seed: 1, ...request })).entrants;
const labelsOf = async (request) => (await entrantsOf(request)).map(({ label }) => label);

describe('the field', () => {
  test('is every legal build by default, each with a name of its own', async () => {
    const entrants = await entrantsOf({});
    expect(new Set(entrants.map(({ label }) => label)).size).toBe(15);
    expect(new Set(entrants.map(({ name }) => name)).size).toBe(15);
    expect(await entrantsOf({ set: ['buildPoints=6'] })).toHaveLength(28);
  });

  test.each([
    ['Bludgeon', 'Bludgeon', 'Spd0 Str4 Sta0'],
    ['eric the viking', 'Eric the Viking', 'Spd0 Str3 Sta1'],
    ['Bludgeon,speed=1,strength=3', 'Bludgeon', 'Spd1 Str3 Sta0'],
    [' Stamina = 1, spd=3 ,strength=0', 'Spd3 Str0 Sta1', 'Spd3 Str0 Sta1'],
    ['Spd1 Str1 Sta2', 'Spd1 Str1 Sta2', 'Spd1 Str1 Sta2'],
    [`"Smith, ""A+"" = 1",${FAST}`, 'Smith, "A+" = 1', 'Spd4 Str0 Sta0'],
  ])('reads the SPEC %s', async (spec, label, build) => {
    expect((await entrantsOf({ entrants: [spec, 'Crazy Joe'] }))[0]).toMatchObject({
      label,
      build,
      strategy: 'tactician',
    });
  });

  test('one member stands for a team of clones, and a strategy is for the whole side', async () => {
    const [clones, pair] = await entrantsOf({
      mode: 'tag',
      entrants: [FAST, 'Crazy Joe,strategy=flyer+Eric the Viking'],
    });
    expect(clones).toMatchObject({ build: '2× Spd4 Str0 Sta0', members: [{ speed: 4 }, { speed: 4 }] });
    expect(pair).toMatchObject({ strategy: 'flyer', members: [{ name: 'Crazy Joe' }, { name: 'Eric the Viking' }] });
  });

  test('is repeated by default where there are too few builds for the table', async () => {
    expect(await labelsOf({ mode: 'royale', set: ['buildPoints=0'] })).toHaveLength(6);
  });

  test('repeats are numbered', async () => {
    const entrants = await entrantsOf({ entrants: ['Bludgeon', 'Bludgeon'] });
    expect(entrants.map(({ label, name }) => [label, name])).toEqual([
      ['Bludgeon', 'Bludgeon'],
      ['Bludgeon #2', 'Bludgeon 2'],
    ]);
  });

  test('several strategies multiply the entrants that name none, and never reach --against', async () => {
    const request = {
      entrants: ['Bludgeon', 'Crazy Joe,strategy=random'],
      strategies: ['steady', 'flyer'],
      against: ['Demon Knight'],
    };
    expect(await labelsOf(request)).toEqual([
      'Bludgeon (steady)',
      'Bludgeon (flyer)',
      'Crazy Joe (random)',
      'Demon Knight (tactician)',
    ]);
  });

  test("seats are the mode's own, or the number of entrants if less", async () => {
    const seats = async (request) => (await makePlan({ mode: 'royale', ...request })).seats;
    expect([await seats({}), await seats({ seats: 15 }), await seats({ sample: 4 })]).toEqual([6, 15, 4]);
  });
});

describe('rosters', () => {
  const ANN = { name: 'Ann, Jr', speed: 4, strength: 0, stamina: 0 };
  const BO = { name: 'Bo', speed: 1, strength: 1, stamina: 2, strategy: 'ropes' };
  const csv = write(
    'roster.csv',
    '\ufeffName,Speed,Strength,Stamina,Strategy\r\n"Ann, Jr",4,0,0,\r\nBo,1,1,2,ropes\r\n',
  );

  test('YAML, JSON and CSV give the same entrants', async () => {
    const yaml = write(
      'roster.yaml',
      `entrants:\n  - ${JSON.stringify(ANN)}\n  - Bo,speed=1,strength=1,stamina=2,strategy=ropes\n`,
    );
    const expected = await entrantsOf({ roster: write('roster.json', JSON.stringify([ANN, BO])) });
    expect(expected).toMatchObject([{ members: [ANN] }, { strategy: 'ropes' }]);
    for (const roster of [yaml, csv]) expect(await entrantsOf({ roster })).toEqual(expected);
  });

  test('teams are read from `members`, or from a `team` column', async () => {
    const yaml = write('teams.yaml', '- {name: Berserkers, members: [Crazy Joe, Eric the Viking]}\n');
    const table = write('teams.csv', 'team,name\nBerserkers,Crazy Joe\nBerserkers,Eric the Viking\n');
    for (const roster of [yaml, table]) {
      const [team] = await entrantsOf({ mode: 'tag', roster, entrants: [FAST] });
      expect(team).toMatchObject({ label: 'Berserkers', build: 'Spd2 Str1 Sta1 + Spd0 Str3 Sta1' });
    }
  });

  test('an --entrant adds to the roster, unless one picks from it', async () => {
    expect(await entrantsOf({ roster: csv, entrants: [FAST] })).toHaveLength(3);
    expect(await labelsOf({ roster: csv, entrants: ['Ann, Jr', FAST] })).toEqual(['Ann, Jr', 'Spd4 Str0 Sta0']);
    expect(await entrantsOf({ roster: 'builtin' })).toHaveLength(6);
  });

  test('a fault is blamed on its line', async () => {
    const table = write('bad.csv', 'name,speed,strength,stamina\nAnn,4,0,0\n\nBo,1,1,\n');
    await expect(makePlan({ roster: table })).rejects.toThrow(`${table}:4: Bo: stamina is missing`);
    const yaml = write('bad.yaml', `- ${JSON.stringify(ANN)}\n- {name: Bo, sped: 4}\n`);
    await expect(makePlan({ roster: yaml })).rejects.toThrow(
      `${yaml}:2: Bo: unknown key "sped"; did you mean "speed"?`,
    );
  });
});

test.each([
  [{ entrants: ['speed=4,strength=1,stamina=0'] }, 'the stats add up to 5, but must add up to exactly 4 (buildPoints)'],
  [{ entrants: ['speed=1,strength=1,stamina=0'] }, 'the stats add up to 2'],
  [{ entrants: ['speed=5,strength=-1,stamina=0'] }, 'speed must be from 0 to 4, not 5'],
  [{ entrants: ['speed=1.5,strength=1.5,stamina=1'] }, 'speed must be a whole number, not "1.5"'],
  [{ entrants: [`${FAST},speed=4`] }, 'speed is given twice'],
  [{ entrants: [`${FAST},strategy=steady,strategy=flyer`] }, 'strategy= appears twice'],
  [{ entrants: [`"Ann,${FAST}`] }, 'a double quote is not closed'],
  [{ entrants: ['Bludgen'] }, 'did you mean "Bludgeon"?'],
  [{ entrants: ['Bludgeon+Crazy Joe'] }, 'this one has 2 members'],
  [{ entrants: ['Bludgeon'] }, 'singles needs at least 2 entrants, but has 1'],
  [{ strategies: ['steady:3'] }, 'it takes no parameters'],
  [{ seats: 3 }, '--seats 3: singles is for 2 sides'],
  [{ mode: 'royale', seats: 20 }, 'royale with 20 seats needs at least 20 entrants, but has 15'],
  [{ mode: 'royale', against: ['Bludgeon'] }, 'royale needs at least 2 of --against, but has 1'],
  [{ sample: 16 }, 'there are only 15 legal builds'],
  [{ set: ['buildPoints=30'] }, 'choose the field with --entrant, --roster or --sample'],
])('%j is refused', async (request, cause) => {
  const error = await makePlan(request).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});

describe('build spaces', () => {
  const space = (count, min, max, points, spendAll) => ({
    stats: range(count).map((stat) => ({ key: `s${stat}`, min, max })),
    budget: { points, spendAll },
  });

  test('are counted as stars and bars count them', () => {
    expect(new StatSpreads(space(4, 0, 10, 10, true)).count).toBe(286);
    expect(new StatSpreads(space(3, 0, 4, 4, false)).count).toBe(35);
  });

  test('are sampled evenly', () => {
    const seen = {};
    for (let seed = 0; seed < 15_000; seed++) {
      const key = JSON.stringify(sampleBuilds(space(3, 0, 4, 4, true), 1, new SeededDice(seed, 0, 0)));
      seen[key] = (seen[key] ?? 0) + 1;
    }
    expect(Object.keys(seen)).toHaveLength(15);
    for (const count of Object.values(seen)) expect(Math.abs(count - 1000)).toBeLessThan(4 * Math.sqrt(1000));
  });
});

describe('counts', () => {
  test.each(['1000000', '1e6', '1E+6', '1_000_000', '1,000,000', '1000k', '1M', '0.1e7'])('%s is a million', (text) => {
    expect(parseWhole('--games', text, 1, 1e12)).toBe(1e6);
  });

  test.each(['0', '-5', 'abc', '', '1.5', '1.000', '1,5', '1e99', '0x10', '1.2345k', 'Infinity'])(
    '%j is refused',
    (text) => {
      expect(() => parseWhole('--games', text, 1, 1e12)).toThrow(
        `--games must be a whole number from 1 to 1,000,000,000,000, not "${text}"`,
      );
    },
  );
});
