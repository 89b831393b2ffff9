// The title figures of toy campaigns whose answers are known.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { HotCode } from '../../sim/engine/hot-code.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { figuresOf } from '../../sim/reports/figures.js';
import { Tally } from '../../sim/reports/tally.js';
import { CompiledPlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';

const [FAST, STRONG, TOUGH] = [
  'speed=4,strength=0,stamina=0',
  'speed=0,strength=4,stamina=0',
  'speed=0,strength=0,stamina=4',
];
const SOLOS = await makePlan({
  mode: 'royale',
  entrants: [`A,${FAST}`, `B,${FAST}`, `C,${STRONG}`, `D,${TOUGH}`],
  seats: 3,
});
const PAIRS = await makePlan({ mode: 'tag', entrants: [`A,${FAST}+B,${STRONG}`, `C,${FAST}+D,${FAST}`] });
const FIXED_PAIRS = { ...PAIRS, description: { ...PAIRS.description, fixedSeats: true } };

/** `history(table, sides)` gives one title's holders from the start, or nothing for a campaign that never ends. */
function titleFigures(base, { rounds, games, seed = 1, batchSize = games }, history) {
  const titles = { names: ['Cup'], rounds, roundNoun: ['round', 'rounds'] };
  const description = { ...base.description, measures: [], seatMeasures: [], length: undefined, titles };
  const plan = { ...base, games, seed, stepLimit: 1, description };
  const game = {
    start: (sides) => ({ sides }),
    step(state, table) {
      state.holders = history(table, state.sides);
      return state.holders && { top: state.holders[rounds] ? [state.holders[rounds].seat] : [] };
    },
    titles: { ...titles, holder: (state, _title, round) => state.holders[round] },
  };
  const compiled = new CompiledPlan(
    plan,
    game,
    plan.entrants.map(() => ({})),
    new HotCode(),
  );
  const tally = new Tally(plan);
  for (let first = 0; first < games; first += batchSize) tally.add(playBatch(compiled, first, batchSize));
  return figuresOf(tally).titles;
}

const covers = ({ low, high }, truth) => low <= truth && truth <= high;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The title starts anywhere, and each round passes to the next seat if a die with `sides` shows 1. */
function passing(table, seats, rounds, sides) {
  let seat = table.roll(seats) - 1;
  return range(rounds + 1).map((round) => {
    if (round > 0 && table.roll(sides) === 1) seat = (seat + 1) % seats;
    return { seat };
  });
}

describe('one history, worked by hand', () => {
  const [a, b, team] = [{ seat: 0, member: 0 }, { seat: 0, member: 1 }, { seat: 1 }];
  const figures = titleFigures(FIXED_PAIRS, { rounds: 6, games: 10 }, (_, sides) => {
    const seated = (holder) =>
      holder && { ...holder, seat: sides[0] === PAIRS.entrants[0] ? holder.seat : 1 - holder.seat };
    return [a, a, undefined, a, b, team, team].map(seated);
  });
  const [cup] = figures.titles;

  test('reigns of 2, 1 and 1 rounds, and one still running after 1', () => {
    expect(cup.reigns).toMatchObject({ count: 40, running: 10, median: 1, mean: { mean: 1.5 } });
    expect(cup.reigns.survival).toMatchObject([
      { rounds: 1, atRisk: 40, ended: 20, rate: 0.5 },
      { rounds: 2, atRisk: 10, ended: 10, rate: 0 },
    ]);
  });

  test('winning a vacant title back is no change of holder', () => {
    expect([cup.changes.mean, cup.vacantRounds.mean]).toEqual([2, 1]);
    expect(cup.vacant.byRound.map(({ count }) => count)).toEqual([0, 0, 10, 0, 0, 0, 0]);
  });

  test("a team's title is the team's in the odds, and each member's among the collectors", () => {
    expect(cup.holders.filter(({ count }) => count > 0)).toMatchObject([{ name: 'C & D', member: null, rate: 1 }]);
    expect(figures.collectors.builds).toMatchObject([
      { build: 'Spd4 Str0 Sta0', entries: 30, heldAtEnd: { mean: 2 / 3 }, won: { mean: 1 } },
      { build: 'Spd0 Str4 Sta0', entries: 10, heldAtEnd: { mean: 0 }, won: { mean: 1 } },
    ]);
  });

  test('a side that always starts with the title has nothing to be compared with', () => {
    expect(cup.start).toMatchObject({ sideHoldsAtEnd: { count: 0, of: 10 }, worth: null });
  });
});

test('where entrants take turns, rates are out of campaigns entered and shares add up to 1', () => {
  const [cup] = titleFigures(SOLOS, { rounds: 1, games: 4000 }, (table) => {
    const seat = table.roll(4) - 1;
    return [undefined, seat === 3 ? undefined : { seat }];
  }).titles;
  for (const list of [cup.holders, cup.sides, cup.builds]) {
    expect(sum(list.map(({ share }) => share)) + cup.vacant.share).toBeCloseTo(1, 12);
  }
  expect(cup.sides.map(({ of }) => of)).toEqual([3000, 3000, 3000, 3000]);
  for (const { rate } of [...cup.sides, cup.vacant]) expect(Math.abs(rate - 1 / 4)).toBeLessThan(0.03);
  expect(cup.builds.map(({ of, holders }) => [of, holders])).toEqual([
    [4000, 2],
    [3000, 1],
    [3000, 1],
  ]);
  expect(cup.start).toBeNull();
});

test('reigns cut short by the end do not bias the lengths, and intervals allow for reigns that go together', () => {
  // Half of all campaigns are stormy and half calm, so one campaign's reigns are alike. Their mix is known.
  const rounds = 20;
  const [stormy, calm] = [1 / 2, 1 / 20];
  const reignsWithARoundLeft = (chance) => 1 + (rounds - 1) * chance;
  const weights = [stormy, calm].map(reignsWithARoundLeft);
  const pastOneRound = 1 - (weights[0] * stormy + weights[1] * calm) / sum(weights);
  const covered = range(200).filter((seed) => {
    const { titles } = titleFigures(SOLOS, { rounds, games: 256, seed }, (table) =>
      passing(table, 3, rounds, table.roll(2) === 1 ? 2 : 20),
    );
    return covers(titles[0].reigns.survival[0], pastOneRound);
  });
  expect(covered.length).toBeGreaterThanOrEqual(182);
  expect(covered.length).toBeLessThanOrEqual(198);
});

test('95% intervals cover the mean reign, the head start and the titles collected about 95% of the time', () => {
  const rounds = 3;
  const stays = (5 / 6) ** 3 + (1 / 6) ** 3;
  const hits = range(200).map((seed) => {
    const { titles, collectors } = titleFigures(SOLOS, { rounds, games: 400, seed }, (table) =>
      passing(table, 3, rounds, 6),
    );
    return [
      covers(titles[0].reigns.mean, 1 + 5 / 6 + (5 / 6) ** 2),
      covers(titles[0].start.worth.title.gain, stays - (1 - stays) / 2),
      covers(collectors.builds[0].heldAtEnd, 1 / 3),
    ];
  });
  for (const figure of range(3)) {
    const covered = hits.filter((each) => each[figure]).length;
    expect(covered).toBeGreaterThanOrEqual(182);
    expect(covered).toBeLessThanOrEqual(198);
  }
});

test('a strong side that often starts with the title does not make the start look valuable', () => {
  const [cup] = titleFigures(PAIRS, { rounds: 1, games: 4000 }, (table, sides) => {
    const strong = sides.indexOf(PAIRS.entrants[0]);
    return range(2).map(() => ({ seat: table.roll(10) > 1 ? strong : 1 - strong }));
  }).titles;
  expect(cup.start.sideHoldsAtEnd.rate).toBeGreaterThan(0.79);
  expect(Math.abs(cup.start.worth.title.gain.mean)).toBeLessThan(0.06);
});

test('unfinished campaigns are not taken for vacancies', () => {
  const { campaigns, titles } = titleFigures(PAIRS, { rounds: 1, games: 200 }, (table) =>
    table.roll(2) === 1 ? undefined : passing(table, 2, 1, 2),
  );
  expect(campaigns).toBeLessThan(130);
  expect(titles[0].vacant).toMatchObject({ count: 0, of: campaigns });
});

test('the size of the batches changes nothing', () => {
  const inBatchesOf = (batchSize) =>
    titleFigures(SOLOS, { rounds: 4, games: 300, batchSize }, (table) => passing(table, 3, 4, 3));
  expect(inBatchesOf(3)).toEqual(inBatchesOf(300));
});

test.each([{ seat: 2 }, { seat: 0, member: 2 }])('a holder who is not at the table stops the run: %j', (holder) => {
  expect(() => titleFigures(PAIRS, { rounds: 1, games: 1 }, () => [holder, undefined])).toThrow('not at the table');
});
