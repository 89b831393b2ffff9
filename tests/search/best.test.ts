import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { faultIn, repeatIn } from '../../sim/plan/builds.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { BEST, compareWithFirst } from '../../sim/studies/best/best.js';
import { climb, searchDice } from '../../sim/studies/best/climb.js';
import { verdictOf } from '../../sim/studies/best/result.js';
import { Sides } from '../../sim/studies/best/sides.js';
import { example } from '../plugins/support.js';
import { meanOf, normal, perform, poolOfOne, refusal } from './support.js';

const distance = (build, planted) =>
  Object.entries(planted).reduce(
    (sum, [key, value]) =>
      sum + (typeof value === 'string' ? +(build[key] !== value) : Math.abs(build[key] - value) / 2),
    0,
  );

describe('the search', () => {
  const SPACE = {
    stats: [...'abcdef'].map((key) => ({ key, short: key, min: 1, max: 10 })),
    budget: { points: 36, spendAll: true, key: 'points' },
    traits: [{ key: 'quirk', values: ['w', 'x', 'y', 'z'], default: 'w' }],
  };
  const PLANTED = { a: 9, b: 2, c: 7, d: 4, e: 8, f: 6, quirk: 'y' };

  async function search(sides, chanceOf, rounds, seed) {
    const dice = searchDice(1000 + seed);
    let spent = 0;
    const play = async (candidates, each) => {
      spent += candidates.length * each;
      return candidates.map((candidate) => {
        const [count, chance] = [24 * each, chanceOf(candidate)];
        const sum = count * chance + normal(dice) * Math.sqrt(count * chance * (1 - chance));
        return { count, sum, squares: sum };
      });
    };
    const found = await climb(sides, [], play, { rounds, fewest: 1, winners: 3 }, searchDice(seed));
    expect(spent).toBeLessThanOrEqual(rounds);
    return found;
  }

  test('finds a build planted among 200,000, two points above its neighbours', async () => {
    const sides = new Sides(SPACE, 1, ['any']);
    expect(sides.size).toBeGreaterThan(200_000);
    for (const seed of range(3)) {
      const chanceOf = ({ members: [build] }) => 0.75 - 0.02 * distance(build, PLANTED);
      const { winners, tried, exhaustive } = await search(sides, chanceOf, 50_000, seed);
      expect({ best: winners[0].members[0], exhaustive }).toEqual({ best: PLANTED, exhaustive: false });
      expect(tried).toBeLessThan(4000);
    }
  });

  test('finds a narrow peak that needs another trait, though that trait alone is a step down', async () => {
    const { quirk: _, ...peak } = PLANTED;
    const plateau = { ...peak, a: 10, b: 1, c: 8, d: 3 };
    const chanceOf = ({ members: [build] }) =>
      build.quirk === 'y'
        ? 0.78 - 0.04 * distance(build, peak)
        : 0.75 - 0.01 * distance(build, plateau) - (build.quirk === 'w' ? 0 : 0.1);
    const { winners } = await search(new Sides(SPACE, 1, ['any']), chanceOf, 50_000, 1);
    expect(winners[0].members).toEqual([PLANTED]);
  });

  test('finds a planted team of unlike members, and lists it in one order only', async () => {
    const space = { stats: SPACE.stats.slice(0, 3), budget: { ...SPACE.budget, points: 12 } };
    const team = [
      { a: 10, b: 1, c: 1 },
      { a: 2, b: 8, c: 2 },
      { a: 4, b: 3, c: 5 },
    ];
    const sides = new Sides(space, 3, ['plain', 'cunning']);
    const chanceOf = ({ members, strategy }) =>
      team.reduce(
        (chance, role) => chance - 0.02 * Math.min(...members.map((each) => distance(each, role))),
        strategy === 'cunning' ? 0.8 : 0.7,
      );
    const { winners } = await search(sides, chanceOf, 50_000, 1);
    expect(sides.kindOf(winners[0])).toBe(sides.kindOf({ members: team, strategy: 'cunning' }));
    expect(new Set(winners.map((each) => sides.kindOf(each))).size).toBe(3);
  });

  test('races every build of a small space, and so finds a lone peak', async () => {
    const sides = new Sides({ stats: SPACE.stats.slice(0, 3) }, 1, ['any']);
    const chanceOf = ({ members: [build] }) => (distance(build, { a: 3, b: 7, c: 2 }) === 0 ? 0.7 : 0.5);
    const { winners, tried, exhaustive } = await search(sides, chanceOf, 50_000, 1);
    expect([winners[0].members, tried, exhaustive]).toEqual([[{ a: 3, b: 7, c: 2 }], 1000, true]);
  });

  test('moves only to legal builds, and can reach them all', () => {
    const ranked = ['first', 'second'].map((key) => ({ key, values: ['x', 'y'], default: 'x' }));
    const space = {
      stats: SPACE.stats.slice(0, 2),
      budget: { points: 6, spendAll: false, key: 'points' },
      traits: ranked,
      distinct: ['first', 'second'],
      fault: ({ a, b }) => (a === b ? 'alike' : undefined),
    };
    const sides = new Sides(space, 1, ['any']);
    const reached = new Map([[sides.keyOf(sides.all()[0]), sides.all()[0]]]);
    for (const side of reached.values())
      for (const next of sides.neighbours(side)) reached.set(sides.keyOf(next), next);
    // 15 ways to spend at most 6, less 3 that are alike, with 2 orders of the traits.
    expect([reached.size, sides.all().length]).toEqual([24, 24]);
    for (const { members } of reached.values())
      expect(faultIn(space, members[0]) ?? repeatIn(space, members[0])).toBeUndefined();
  });
});

describe('a game with known odds', () => {
  const PLANTED = { a: 1, b: 4, c: 3 };
  /** Each point out of place costs `slope` thousandths of a win. */
  const game = holdInThread({
    rules: { slope: 60 },
    builds: { stats: { a: [0, 8], b: [0, 8], c: [0, 8] }, points: 8 },
    start: (players) => ({ lead: distance(players[1], PLANTED) - distance(players[0], PLANTED) }),
    step: ({ lead }, table, { slope }) => ({ top: [table.roll(1000) <= 500 + slope * lead ? 0 : 1] }),
  });
  const against = ['a=4,b=2,c=2'];

  test.each([
    { slope: 60, games: 24_000, seeds: 30 },
    // All builds are equal here, so whichever leads the search has only been lucky.
    { slope: 0, games: 4000, seeds: 60 },
  ])('the score reported is unbiased, with a slope of $slope', async ({ slope, games, seeds }) => {
    const firsts = [];
    for (const seed of range(seeds)) {
      const request = { game, against, entrants: against, games, seed: 2 * seed, set: [`slope=${slope}`] };
      firsts.push((await perform(BEST, request, { top: 2 })).builds[0]);
    }
    const truthOf = ({ members }) => 0.5 + (slope * (3 - distance(members[0], PLANTED))) / 1000;
    const errors = firsts.map((first) => (first.score - truthOf(first)) / Math.sqrt(0.25 / first.games));
    expect(Math.abs(meanOf(errors))).toBeLessThan(3 / Math.sqrt(seeds));
    expect(
      meanOf(firsts.map((first) => +(first.low <= truthOf(first) && truthOf(first) <= first.high))),
    ).toBeGreaterThan(0.88);
    if (slope > 0)
      expect(meanOf(firsts.map(({ members }) => +(distance(members[0], PLANTED) === 0)))).toBeGreaterThan(0.9);
  });

  test('no game is played twice or past the budget, the retest has its own seed, and batches change nothing', async () => {
    const played = [];
    const request = { game, against, games: 60_000 };
    const result = await perform(BEST, request, {}, poolOfOne(Infinity, played));
    expect(await perform(BEST, request, {}, poolOfOne(37))).toEqual(result);
    expect(played.map(({ seed }) => seed)).toEqual([...Array(played.length - 1).fill(1), result.freshSeed]);
    expect(result.freshSeed).not.toBe(1);
    expect(played.slice(1).filter(({ from }, place) => from < played[place].to)).toEqual([]);
    expect(played.reduce((sum, { from, to }) => sum + to - from, 0)).toBeLessThanOrEqual(60_000);
    expect(result.yardstick.members).toEqual([PLANTED]);
  });

  test('--only narrows the builds', async () => {
    const { builds } = await perform(BEST, { game, against, games: 30_000 }, { only: ['a=3..5', 'B=4'] });
    expect(builds.map(({ spec }) => spec)).toEqual(['a=3,b=4,c=1', 'a=4,b=4,c=0']);
  });
});

test('an opponent who is also an entrant keeps his name', async () => {
  const request = { entrants: ['Bludgeon'], against: ['Bludgeon'], games: 3600 };
  expect((await perform(BEST, request, { top: 2 })).against).toEqual(['Bludgeon']);
});

test('picks are compared with the first, and a better one is owned up to', () => {
  const entry = (label, sum) => ({
    label,
    spec: label,
    side: { members: [] },
    scores: { count: 10_000, sum, squares: sum },
  });
  const builds = compareWithFirst([entry('A', 6000), entry('B', 5950), entry('C', 5700), entry('D', 6300)]);
  expect(builds.map(({ withinNoise }) => withinNoise)).toEqual([true, true, false, false]);
  const verdict = (shown) => verdictOf({ builds: shown, against: ['X'] }, ['bout', 'bouts']);
  expect(verdict(builds)).toMatch(
    /is A, which scores 60.0% \(59.0–61.0%\) against X in 10,000 fresh .* D did clearly better/,
  );
  expect(verdict(builds.slice(0, 3))).toContain('Of the next 2 picks, 1 is within noise');
});

test.each([
  [{ game: 'bakehouse', against: ['Plain Flour'] }, { only: ['quirk=face,heel'] }],
  [{ game: 'slaughterbowl', against: ['village'], entrants: ['Regulars'], set: ['roundsPerHalf=1'] }, { teamSize: 3 }],
  [{ mode: 'tag', entrants: ['Bludgeon', 'Crazy Joe'], strategies: ['steady', 'flyer'] }, {}],
  [{ mode: 'season', set: ['season.rounds=1'], strategies: ['random'] }, {}],
])('the SPECs found for %j can be entered', async (request, options) => {
  const { builds, yardstick } = await perform(BEST, { ...request, games: 3600 }, { ...options, top: 2 });
  const sides = [...builds, yardstick, ...builds];
  const { entrants } = await makePlan({ ...request, strategies: [], entrants: sides.map(({ spec }) => spec) });
  expect(entrants.slice(0, 5).map(({ members, strategy }) => ({ members, strategy }))).toMatchObject(
    sides.map(({ members, strategy }) => ({ members, strategy })),
  );
});

test.each([
  [{ game: example('pig.ts') }, {}, /has no "builds"/],
  [{ game: 'bakehouse' }, { only: ['strenght=1'] }, /did you mean "strength"/],
  [{ game: 'bakehouse' }, { only: ['quirk=hel'] }, /did you mean "heel"/],
  [{}, { only: ['speed=3..1'] }, /is empty/],
  [{}, { only: ['speed=0,2'] }, /one whole number or a range, within 0..4/],
  [{}, { only: ['speed=3', 'stamina=3'] }, /--only leaves no legal build/],
  [{}, { only: ['speed=4'] }, /only one legal build/],
  [{}, { teamSize: 2 }, /a side in this mode has 1/],
  [{ games: 100 }, {}, /needs at least 5,400/],
])('%j with %j is refused', async (request, options, message) => {
  expect(await refusal(BEST, request, options)).toMatch(message);
});
