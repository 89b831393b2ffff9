import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from '../../library/index.js';
import { range } from '../../sim/api/dice.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { looksOf } from '../../sim/plan/precision.js';
import { scheduleOf } from '../../sim/plan/schedule.js';
import { unseatedAmong } from '../../sim/plan/unique-traits.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { seatedAlike } from '../../sim/reports/changes/totals.js';

/** Each side is a word with a letter for each member's faction. */
function seating(field, seats, against = [], unique = ['faction']) {
  const sideOf = (word, against) => ({ against, members: [...word].map((faction) => ({ faction })) });
  const entrants = [...field.map((word) => sideOf(word, false)), ...against.map((word) => sideOf(word, true))];
  return { entrants, seats, seed: 1, description: { fixedSeats: false, unique }, versions: {} };
}

function lineups(plan, games, from = 0) {
  const schedule = scheduleOf(plan);
  return range(games).map((game) => [...schedule.lineup(from + game)]);
}

function counts(keys) {
  const seen = new Map();
  for (const key of keys) seen.set(key, (seen.get(key) ?? 0) + 1);
  return seen;
}

const seatings = (all) => counts(all.flatMap((lineup) => lineup.map((place, seat) => `${place} ${seat}`)));

function isLegal({ entrants }, lineup) {
  const held = lineup.flatMap((place) => [...new Set(entrants[place].members.map(({ faction }) => faction))]);
  return new Set(held).size === held.length;
}

const subsets = (pool, size) =>
  size === 0 ? [[]] : pool.flatMap((one, at) => subsets(pool.slice(at + 1), size - 1).map((rest) => [one, ...rest]));

test('any field, teams and opponents too: just those with no legal table are unseated, and no table has a repeat', () => {
  const side = fc.stringMatching(/^[a-f]{1,2}$/);
  const [field, against] = [fc.array(side, { minLength: 1, maxLength: 7 }), fc.array(side, { maxLength: 6 })];
  fc.assert(
    fc.property(field, against, fc.integer({ min: 2, max: 4 }), (own, opponents, seats) => {
      fc.pre((opponents.length > 0 ? opponents.length + 1 : own.length) >= seats);
      const plan = seating(own, seats, opponents);
      const tables = subsets(range(plan.entrants.length), seats).filter(
        (table) =>
          isLegal(plan, table) && (opponents.length === 0 || table.filter((at) => at < own.length).length === 1),
      );
      const idle = plan.entrants.filter((_, place) => !tables.some((table) => table.includes(place)));
      expect(unseatedAmong(plan.entrants, seats, ['faction'])).toEqual(idle);
      if (idle.some((each) => !each.against)) return;
      const { cycle, fewest = 1 } = scheduleOf(plan);
      const all = lineups(plan, cycle, 7 * cycle);
      expect(all.every((lineup) => lineup.length === seats && isLegal(plan, lineup))).toBe(true);
      for (const place of range(own.length)) expect(counts(all.flat()).get(place)).toBeGreaterThanOrEqual(fewest);
      expect(lineups(plan, 1, 8 * cycle - 1)).toEqual(all.slice(-1));
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('two strategies over five factions: a cycle gives each every seat once, and all 480 legal seatings come up alike', () => {
  const plan = seating([...'aabbccddee'], 3);
  expect([...seatings(lineups(plan, 10, 10 * 2 ** 30)).values()]).toEqual(new Array(30).fill(1));
  const seen = [...counts(lineups(plan, 96_000).map(String)).values()];
  expect(seen).toHaveLength(10 * 8 * 6);
  for (const count of seen) expect(Math.abs(count - 200)).toBeLessThan(4.5 * Math.sqrt(200));
});

test('with two seats, a cycle is each ordered pair that may meet', () => {
  const plan = seating([...'aab'], 2);
  expect(lineups(plan, scheduleOf(plan).cycle).map(String).sort()).toEqual(['0,2', '1,2', '2,0', '2,1']);
});

test('a crowded faction shares its place evenly, no seat is favoured, and a precision waits for its entrants', () => {
  const plan = seating([...'aaabc'], 3);
  const seen = seatings(lineups(plan, 18_000));
  for (const [key, count] of seen) {
    const wanted = Number(key[0]) < 3 ? 2000 : 6000;
    expect(Math.abs(count - wanted)).toBeLessThan(4 * Math.sqrt(wanted));
  }
  // 385 games give ±5 points at worst, and each of the three plays a third of the games.
  expect(looksOf(plan, 0.05).at(-1)).toBeGreaterThanOrEqual(3 * 385);
});

test('a field with no repeats keeps its games, and one with them is not paired with games that ignore them', () => {
  for (const seats of [2, 4]) {
    const [unique, plain] = [['faction'], []].map((keys) => seating([...'abcde'], seats, [], keys));
    expect(lineups(unique, 200)).toEqual(lineups(plain, 200));
    expect(seatedAlike(unique, plain)).toBe(true);
  }
  expect(seatedAlike(seating([...'aabc'], 3), seating([...'aabc'], 3, [], []))).toBe(false);
});

test('a large field with too few factions is found out without a search', () => {
  const { entrants } = seating(
    range(900).map((place) => String.fromCharCode(65 + (place % 30))),
    31,
  );
  expect(unseatedAmong(entrants, 31, ['faction'])).toHaveLength(900);
});

const game = holdInThread({
  seats: { min: 2, max: 4, default: 4 },
  builds: { traits: { faction: ['ants', 'bees', 'cats'], hat: ['red', 'blue'] }, unique: ['faction'] },
  start: () => ({}),
  step: () => ({ top: [0] }),
});

test('the table shrinks to the factions that there are, and a default field leaves out those that are taken', async () => {
  expect((await makePlan({ game })).seats).toBe(3);
  const { entrants } = await makePlan({ game, against: ['ants red', 'bees red'] });
  expect(entrants.filter(({ against }) => !against).map(({ label }) => label)).toEqual(['cats red', 'cats blue']);
});

test.each([
  [
    { seats: 4 },
    'faction is unique at the table, so 4 seats need 4 different values, but the field has only 3: ants, bees, cats',
  ],
  [{ entrants: ['ants red', 'ants blue'] }, /2 seats need 2 different values, but the field has only 1: ants/],
  [{ entrants: ['ants red'], against: ['ants blue'] }, /ants red and those of --against have only 1: ants/],
])('refuses %j', (request, message) => expect(makePlan({ game, ...request })).rejects.toThrow(message));

test('exact odds leave out the pairs that can never meet', async () => {
  const game = {
    builds: { traits: { faction: ['owl', 'fox'] }, unique: ['faction'] },
    start: (players) => ({ owl: players.findIndex(({ faction }) => faction === 'owl') }),
    step: ({ owl }, table) => ({ top: [table.roll(4) > 1 ? owl : 1 - owl] }),
    copy: (state) => ({ ...state }),
    key: () => 0,
  };
  const { matchups, entrants } = await solve({ game, strategies: ['random', 'optimal'] });
  expect(matchups).toHaveLength(4);
  expect(entrants.map(({ score }) => score)).toEqual([0.75, 0.75, 0.25, 0.25]);
});
