// What a report says of who sat where, and with whom.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { resolveTargets } from '../../sim/check/targets.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { withAttention } from '../../sim/reports/attention/attention.js';
import { repeatRemark } from '../../sim/reports/repeated-traits.js';
import { BEST } from '../../sim/studies/best/best.js';
import { study } from '../studies/support.js';
import { about, planted, runsOf, saying, sentencesOf } from './support.js';

const FACTIONS = ['ants', 'bees', 'cats', 'dogs'];

/** Each seat wins in proportion to its weight. */
const lottery = (seats, weightOf, builds = {}) => ({
  seats,
  builds: { traits: { faction: FACTIONS }, ...builds },
  start: (players) => ({ weights: players.map(({ faction }, seat) => weightOf(faction, seat)) }),
  step({ weights }, table) {
    const tickets = [];
    for (const [seat, weight] of weights.entries()) for (let each = 0; each < weight; each++) tickets.push(seat);
    return { top: [tickets[table.roll(tickets.length) - 1]] };
  },
  strategies: { one: (_state, [first]) => first, other: (_state, [first]) => first },
});

const strengthOf = (faction) => 2 ** FACTIONS.indexOf(faction);

describe('entrant by seat', () => {
  test('names the entrant that a seat suits, and not those who pay for it', async () => {
    // Cats win 3 in 6 in seat 2. They have each other seat when the game is level, so win 1 in 4 there.
    const game = lottery(4, (faction, seat) => (faction === 'cats' && seat === 2 ? 3 : 1));
    const { bySeat } = (await runsOf(game, { games: 40_000 }))();
    expect(bySeat.sentences).toEqual([
      saying`Seat 2 suits cats better than it suits the others on average: it scores ${about(50)}% (…) there and ${about(25)}% in the other seats, where they score ${about(25)}% and ${about(22.2)}%.`,
    ]);
    expect(bySeat.effects).toMatchObject([{ entrant: 'cats', seat: 2, better: true }]);
  });

  test('finds one that gains nothing from a seat that helps the rest', async () => {
    const game = lottery(4, (faction, seat) => (faction !== 'bees' && seat === 0 ? 3 : 1));
    const { bySeat } = (await runsOf(game, { games: 40_000 }))();
    expect(bySeat.sentences).toEqual([
      saying`Seat 0 suits bees worse than it suits the others on average: it scores ${about(25)}% (…) there and ${about(16.7)}% in the other seats, where they score ${about(50)}% and ${about(19.4)}%.`,
    ]);
  });

  test.each([2, 3])(
    'is silent over a general advantage, however unequal the entrants, with %i seats',
    async (seats) => {
      const game = lottery(seats, (faction, seat) => strengthOf(faction) * (seat === 0 ? 3 : 1));
      expect((await runsOf(game, { games: 150_000 }))().bySeat).toBeNull();
    },
  );

  test.each([2, 4])('has at most 1 false finding in 20, with %i seats and pooled copies', async (seats) => {
    const run = await runsOf(lottery(seats, strengthOf), { games: 600, entrants: [...FACTIONS, 'ants', 'ants'] });
    expect(range(200).filter((each) => run(each).bySeat !== null).length).toBeLessThanOrEqual(10);
  });
});

describe('a faction seated twice', () => {
  const remarkOn = async (request) => repeatRemark(await makePlan({ game: planted('factions'), ...request }));
  const strategies = ['first', 'random'];

  test('is remarked on with its share of the games', async () => {
    // Of the 210 tables of 4 from 10, 5 × 16 have no repeat.
    expect(await remarkOn({ strategies })).toEqual(
      saying`This field seats one faction twice in about 62% of games. … unique: ['faction'] …`,
    );
    expect(await remarkOn({ against: ['monks', 'raiders'] })).toContain('about 40% of games');
  });

  test('is not where there is none, it is plainly meant, or the game is built in', async () => {
    const withHats = holdInThread(lottery(2, () => 1, { traits: { hat: ['red', 'blue'], coat: ['long', 'short'] } }));
    const requests = [
      {},
      { entrants: ['monks', 'monks', 'raiders'] },
      { game: withHats },
      { game: holdInThread(lottery(2, () => 1, { unique: ['faction'] })), strategies: ['one', 'other'] },
      { game: 'bakehouse', sample: 20 },
    ];
    for (const request of requests) expect(await remarkOn(request)).toBeNull();
  });
});

describe('a unique faction', () => {
  const game = lottery(2, strengthOf, { unique: ['faction'] });
  const strategies = ['one', 'other'];

  test('leaves findings to the matchups that can happen', async () => {
    const results = (await runsOf(game, { games: 24_000, strategies }))();
    // Dogs win 8 in 9, 8 in 10 and 8 in 12, and never meet dogs.
    expect(results.groups.faction.dogs.score).toBeCloseTo((8 / 9 + 8 / 10 + 8 / 12) / 3, 1);
    expect(results.matchups).toHaveLength(8 * 6);
    const { dominance, mix } = results.findings;
    expect([dominance.dominant, dominance.dominated.length, results.warnings]).toEqual([null, 6, []]);
    expect(mix.sentences).toEqual([
      "One side's pick limits the other's, since faction is unique at the table, so no mix is given.",
    ]);
    expect(sentencesOf(withAttention(results)).join()).not.toMatch(/NaN|undefined|more games/);
  });

  test('finds the answer to an opponent among those who can meet it', async () => {
    const { findings } = (await runsOf(game, { games: 12_000, against: ['ants', 'dogs'] }))();
    expect(findings.counters.best.map(({ counter }) => counter)).toEqual(['dogs', 'cats']);
  });

  test('warns of an opponent who can never sit', async () => {
    const { warnings } = (await runsOf(game, { games: 10, entrants: ['ants'], against: ['ants', 'dogs'] }))();
    expect(warnings).toEqual(['Of the opponents, ants #2 can never play, since faction is unique at the table.']);
  });

  test('is refused as a target between two who never meet, and left out of a search', async () => {
    const plan = await makePlan({ game: holdInThread(game), strategies });
    const target = { entrant: 'ants (one)', beats: 'ants (other)' };
    expect(() => resolveTargets(plan, [target], () => 'here')).toThrow('never meet');
    const { builds } = await study(BEST, { game: holdInThread(game), against: ['dogs'], games: 10_000 });
    expect(builds.map(({ members }) => members[0].faction)).toEqual(['cats', 'bees', 'ants']);
  });
});
