import { expect, test } from 'vitest';
import { COIN } from '../plugins/support.js';
import { duel, findingsFor, runsOf, shareOfRuns } from './support.js';

const STATS = { aim: [0, 6], might: [0, 6], hat: [0, 6] };
/** A point of aim is worth 3 points of score, one of might 1, and being an owl 10. */
const worthOf = ({ aim, might, clan }) => 0.03 * aim + 0.01 * might + (clan === 'owl' ? 0.1 : 0);
const linear = (builds) => duel(builds, (one, other) => 0.5 + worthOf(one) - worthOf(other));
const spec = (digits) => `aim=${digits[0]},might=${digits[1]},hat=${digits[2]}${digits[3] ? ',clan=owl' : ''}`;
const EXACT = { 'hat aim': 0.03, 'might aim': 0.02, 'hat might': 0.01 };
const covers = ({ from, to, low, high }) => {
  const exact = EXACT[`${from} ${to}`] ?? -EXACT[`${to} ${from}`];
  return low <= exact && exact <= high;
};

test('neighbouring builds give the worth of a point, with ranges that hold together and are no wider than need be', async () => {
  const run = await runsOf(linear({ stats: STATS, points: 2 }), { games: 900 });
  const all = Array.from({ length: 400 }, (_, number) => run(number).statWorth.moves);
  expect(all[0]).toMatchObject(new Array(3).fill({ method: 'neighbours', sample: 3 }));
  expect(shareOfRuns(400, (number) => all[number].every(covers))).toBeGreaterThanOrEqual(0.95);
  // Three ranges at 97.5% together reach 2.64 standard errors, so half of each should hold 81% of the time.
  const halved = all
    .flat()
    .map((move) => ({ ...move, low: (move.low + move.change) / 2, high: (move.high + move.change) / 2 }));
  expect(halved.filter(covers).length / halved.length).toBeCloseTo(0.81, 1);
});

test('builds far apart get a fit, which says so, and does not credit a stat with a trait', async () => {
  const game = linear({ stats: STATS, points: 6, traits: { clan: ['fox', 'owl'] } });
  const entrants = ['600', '060o', '006', '420', '240o', '042o', '024', '204', '402', '222o'].map(spec);
  const { statWorth } = await findingsFor(game, { entrants, games: 45_000 });
  expect(statWorth.moves.map((move) => [move.to, move.method, move.significant, covers(move)])).toEqual([
    ['aim', 'fit', true, true],
    ['aim', 'fit', true, true],
    ['might', 'fit', true, true],
  ]);
  expect(statWorth.sentences[0]).toMatch(/^Moving a point from hat to aim is worth .*, by a fit\.$/);
  expect(statWorth.note).toContain('It allows for clan.');
});

test('stats that rise together in the field get no figure', async () => {
  const entrants = ['006', '114', '222', '330'].map(spec);
  const { statWorth } = await findingsFor(linear({ stats: STATS, points: 6 }), { entrants, games: 600 });
  expect(statWorth).toMatchObject({ moves: [], sentences: [expect.stringContaining('cannot show')] });
});

/** Lasts a d100 of turns, and "duck" is one choice in 500. */
const LENGTHS = {
  actions: ['punch', 'duck', 'sing'],
  start: () => ({ turns: 0 }),
  step(state, table) {
    state.turns = table.roll(100);
    table.choose(0, [table.roll(500) === 1 ? 'duck' : 'punch']);
    return { top: [table.roll(2) - 1] };
  },
  measures: { turns: (state) => state.turns },
  length: 'turns',
  comeback: { after: 'a long wait', behind: ({ turns }, seat) => seat === 0 && turns > 80 },
};

test('rare actions, percentiles, early finishes and comebacks have their exact odds', async () => {
  const { rareActions, pacing } = await findingsFor(LENGTHS, { games: 20_000 });
  const holds = ({ low, high }, exact) =>
    expect([low <= exact, exact <= high, low, high]).toEqual([true, true, low, high]);
  expect(rareActions.actions).toMatchObject([
    { action: 'sing', mean: 0, significant: true },
    { action: 'duck', significant: true },
  ]);
  holds(rareActions.actions[1], 1 / 1000);
  expect(pacing.percentiles.map(({ percentile }) => percentile)).toEqual([5, 25, 50, 75, 95]);
  for (const each of pacing.percentiles) holds(each, each.percentile);
  expect(pacing.early.under).toBe(17);
  holds(pacing.early, 0.16);
  holds(pacing.comebacks.behind, 0.2);
  holds(pacing.comebacks.won, 0.5);
});

test('a few games prove nothing rare, and bound no far percentile', async () => {
  const { rareActions, pacing } = await findingsFor(LENGTHS, { games: 20 });
  expect(rareActions.sentences[0]).toBe(
    '"duck" and "sing" were never chosen in 20 games, which is too few to be sure.',
  );
  expect([pacing.percentiles[0].low, pacing.percentiles[4].high]).toEqual([null, null]);
});

test('a game with no optional parts is told what would unlock each finding', async () => {
  const { dominance, rareActions, pacing } = await findingsFor(COIN, { games: 20 });
  expect([dominance, rareActions, pacing].flatMap(({ sentences }) => sentences)).toEqual(
    ['nothing to compare', '"actions"', '"length"', '"comeback"'].map((part) => expect.stringContaining(part)),
  );
});
