import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { scheduleOf } from '../../sim/plan/schedule.js';

function schedule({ field, against = 0, seats = 2, fixedSeats = false, seed = 1 }) {
  const entrants = range(field + against).map((place) => ({ against: place >= field }));
  const made = scheduleOf({ entrants, seats, seed, description: { fixedSeats } });
  return { cycle: made.cycle, lineups: (games, from = 0) => range(games).map((game) => [...made.lineup(from + game)]) };
}

function counts(keys) {
  const seen = new Map();
  for (const key of keys) seen.set(key, (seen.get(key) ?? 0) + 1);
  return [...seen.values()];
}

test('two seats: a cycle is every ordered pair once, and no entrant gets far ahead on the way', () => {
  for (let field = 2; field <= 16; field++) {
    const { cycle, lineups } = schedule({ field });
    const all = lineups(cycle);
    expect(new Set(all.filter(([a, b]) => a !== b).map(String)).size).toBe(field * (field - 1));
    expect(cycle).toBe(field * (field - 1));
    for (let games = field + 1; games < cycle; games++) {
      const played = counts(all.slice(0, games).flat());
      expect(Math.max(...played) - Math.min(...played)).toBeLessThanOrEqual(4);
    }
  }
});

test('against: each of the field meets each opponent, in both seats unless they are fixed', () => {
  const pairs = (fixedSeats) => {
    const { cycle, lineups } = schedule({ field: 2, against: 2, fixedSeats });
    return lineups(cycle)
      .map((lineup) => lineup.join(''))
      .sort();
  };
  expect(pairs(true)).toEqual(['02', '03', '12', '13']);
  expect(pairs(false)).toEqual(['02', '03', '12', '13', '20', '21', '30', '31']);
});

test('any number of seats: in a cycle each of the field has each seat equally often, and never two at once', () => {
  const shapes = fc.record({
    seats: fc.integer({ min: 1, max: 9 }),
    spare: fc.nat(8),
    opposed: fc.boolean(),
    cycles: fc.nat(2 ** 33),
  });
  fc.assert(
    fc.property(shapes, ({ seats, spare, opposed, cycles }) => {
      const shape = opposed && seats > 1 ? { field: 1 + spare, against: seats } : { field: seats + spare };
      const { cycle, lineups } = schedule({ ...shape, seats });
      const all = lineups(cycle, cycles * cycle);
      for (const lineup of all) expect(new Set(lineup).size).toBe(seats);
      const seatings = counts(
        all.flatMap((lineup) => lineup.flatMap((entrant, seat) => (entrant < shape.field ? `${entrant} ${seat}` : []))),
      );
      expect(seatings).toEqual(new Array(shape.field * seats).fill(seatings[0]));
    }),
  );
});

test('groups are drawn evenly: all 60 seatings of 3 from 5 come up alike', () => {
  const seen = counts(schedule({ field: 5, seats: 3 }).lineups(60_000).map(String));
  expect(seen).toHaveLength(60);
  for (const count of seen) expect(Math.abs(count - 1000)).toBeLessThan(4.5 * Math.sqrt(1000));
});

test('a lineup does not depend on which games were asked for before', () => {
  const shape = { field: 7, seats: 4 };
  expect(schedule(shape).lineups(1, 33)[0]).toEqual(schedule(shape).lineups(40)[33]);
});
