// What a sweep, a tune and a check say of games whose balance depends on the number of players.
import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { readConfig } from '../../sim/check/config.js';
import { loadSuite } from '../../sim/check/suite.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { SWEEP } from '../../sim/studies/sweep/sweep.js';
import { TUNE } from '../../sim/studies/tune/tune.js';
import { printed, refusal, study } from '../studies/support.js';
import { workspace } from '../support/cli.js';
import { about, planted, saying } from './support.js';

const factions = planted('factions');

/** The score of a d12 with a bonus against others without: a tie among k + 1 gives 1 / (k + 1), which telescopes. */
function exactScore(bonus, seats) {
  const atMost = (total) => Math.min(1, Math.max(0, total / 12));
  const shareWith = (total) => {
    if (total < 1 || total > 12) return +(total > 12);
    return (12 * (atMost(total) ** seats - atMost(total - 1) ** seats)) / seats;
  };
  return range(12).reduce((sum, face) => sum + shareWith(face + 1 + bonus), 0) / 12;
}

/** Seat 0 takes `edge` games in 100 outright, and any seat wins the others. */
const firstSeat = (parts = {}) =>
  holdInThread({
    seats: { min: 2, max: 4 },
    rules: { edge: 20 },
    start: (players) => ({ seats: players.length }),
    step: ({ seats }, table, { edge }) => ({ top: [table.roll(100) <= edge ? 0 : table.roll(seats) - 1] }),
    strategies: { one: (_state, [first]) => first, other: (_state, [first]) => first },
    ...parts,
  });

describe('sweep', () => {
  const vary = ['seats=2..4'];

  test('gives the traders their exact scores, each against its even share', async () => {
    const result = await study(SWEEP, { game: factions, games: 10_000 }, { vary: ['seats=3..5'] });
    const [three, four, five] = [3, 4, 5].map((seats) => 100 * exactScore(3 * (seats - 4), seats));
    expect([three, four, five].map(Math.round)).toEqual([14, 25, 45]);
    expect(result.verdict).toEqual(
      saying`traders is furthest from an even share: it scores ${about(three)}% with 3 players (${about(33.3 - three)} points under an even 33.3%), ${about(four)}% with 4 players (within noise of an even 25.0%) and ${about(five)}% with 5 players (${about(five - 20)} points over an even 20.0%). With 4 players, no entrant is off its even share beyond noise.`,
    );
    expect(result.byPlayers.counts.map(({ even }) => even)).toEqual([1 / 3, 1 / 4, 1 / 5]);
    expect(printed(SWEEP, result)).toMatch(/traders +1\d\.\d% +−\d\d\.\d ● +2\d\.\d% +\S+ +4\d\.\d% +\+2\d\.\d ●/);
  });

  test('has a row for each seat where the players are alike', async () => {
    const { verdict } = await study(SWEEP, { game: firstSeat(), games: 6000 }, { vary: ['seats=3,4'] });
    expect(verdict).toEqual(
      saying`The players are all alike, so only their seats can differ. Seat 0 is furthest from an even share: it scores ${about(46.7)}% with 3 players (…) and ${about(40)}% with 4 players (…).`,
    );
  });

  test('pools the copies in a field that grows, and seldom marks one of equals', async () => {
    const request = { game: firstSeat(), games: 300, strategies: ['one', 'other'] };
    let marked = 0;
    for (const seed of range(40)) {
      const { byPlayers, verdict } = await study(SWEEP, { ...request, seed }, { vary });
      expect(byPlayers.counts.map(({ scores }) => scores.length)).toEqual([2, 2, 2]);
      marked += +!verdict.startsWith('With 2, 3 or 4 players, no entrant is off');
    }
    expect(marked).toBeLessThanOrEqual(2);
  });

  test('names the most even value of a second key', async () => {
    const { verdict } = await study(SWEEP, { game: firstSeat(), games: 3000 }, { vary: ['edge=30,0,60', ...vary] });
    expect(verdict).toEqual(
      saying`… with 2, 3 and 4 players together, edge=0 is the most even: its furthest score is ${about(0, 3)} points …`,
    );
  });

  test('does not call every seat weak where half the games have no winner', async () => {
    const game = firstSeat({
      step: ({ seats }, table) => ({ top: table.roll(2) === 1 ? [] : [table.roll(seats) - 1] }),
    });
    const { byPlayers, verdict } = await study(SWEEP, { game, games: 3000 }, { vary });
    for (const { even, seats } of byPlayers.counts) expect(even).toBeCloseTo(0.5 / seats, 1);
    expect(verdict).toContain('no seat is off its even share');
  });

  test('has no even share for sides that win together', async () => {
    const game = firstSeat({ step: ({ seats }, table) => ({ top: table.roll(10) <= seats ? range(seats) : [] }) });
    const result = await study(SWEEP, { game, games: 4000 }, { vary });
    expect(result.byPlayers.counts.map(({ even }) => even)).toEqual([null, null, null]);
    expect(result.verdict).toEqual(
      saying`… runs from ${about(20)}% (…) with seats=2 to ${about(40)}% (…) with seats=4, …`,
    );
  });

  test('leaves the name to a rules key that has it, and says how to vary the players', async () => {
    const request = { game: firstSeat({ rules: { edge: 20, seats: 9 } }), games: 200 };
    const own = await study(SWEEP, request, { vary });
    expect([own.axes[0].kind, own.byPlayers, own.warnings]).toEqual([
      'rule',
      undefined,
      [expect.stringContaining('vary game.seats')],
    ]);
    const both = await study(SWEEP, request, { vary: ['game.seats=2,4', 'seats=7,8'] });
    expect(both.byPlayers.counts.map(({ seats, value }) => `${seats} ${value}`)).toEqual(['2 7', '2 8', '4 7', '4 8']);
  });

  test.each([
    [{ seats: 4 }, ['seats=3..5'], '--seats 4 would have no effect, since seats is varied'],
    [{}, ['seats=2..5'], '--vary seats: this game is for 3 to 5 sides, not 2'],
    [{}, ['seats=3,many'], 'not "many"'],
    [{}, ['seats=3,4', 'game.seats=4,5'], 'seats is varied twice'],
    [{ against: ['monks', 'raiders'] }, ['seats=3..5'], 'with 4 seats needs at least 3 of --against, but has 2'],
  ])('refuses %j with %j', (request, vary, message) =>
    expect(refusal(SWEEP, { game: factions, ...request }, { vary })).rejects.toThrow(message),
  );
});

describe('tune', () => {
  // At four seats any `trade` can be made up for by `base`. Only trade 0 with base 3 is level at every count.
  const game = holdInThread({
    seats: { min: 3, max: 5, default: 4 },
    rules: { trade: 3, base: 0 },
    builds: { traits: { faction: ['farmers', 'raiders', 'monks', 'traders', 'nomads'] } },
    start: (players) => ({ factions: players.map((player) => player.faction) }),
    step({ factions }, table, { trade, base }) {
      const totals = factions.map(
        (each) => table.roll(12) + (each === 'traders' ? base + trade * (factions.length - 3) : 3),
      );
      const top = range(totals.length).filter((seat) => totals[seat] === Math.max(...totals));
      return { top, drawn: top.length > 1 };
    },
  });
  const asTyped = (options) => TUNE.fromCommandLine({ game }, { vary: ['trade=0..3', 'base=0..3'], ...options });

  test('finds the one set of rules that is level at every count', async () => {
    const [request, { vary, targets }] = asTyped({ targets: ['entrant: every, nearEven: 3%'], seatCounts: '3..5' });
    const result = await study(TUNE, request, { vary, targets: targets.map(String) });
    expect([result.outcome, ...result.changes.map(({ to }) => to)]).toEqual(['met', 0, 3]);
    const traders = result.before.findings.filter(({ entrant }) => entrant === 'traders');
    expect(traders.map(({ figure, min }) => [figure, min])).toEqual([
      ['score of traders with 3 seats', expect.closeTo(0.3033)],
      ['score of traders with 4 seats', expect.closeTo(0.22)],
      ['score of traders with 5 seats', expect.closeTo(0.17)],
    ]);
    for (const { seats, value } of traders)
      expect(Math.abs(value - exactScore(3 * (seats - 4), seats))).toBeLessThan(0.02);
  });

  test('takes one count as the seats of its games, as it is', () => {
    expect(asTyped({ targets: ['gap: seats, max: 5%'], seatCounts: '5' })).toMatchObject([
      { seats: 5 },
      { targets: ['gap: seats, max: 5%'] },
    ]);
  });

  test.each([
    ['entrant: every, nearEven: 3%', '5..3', '--seats 5..3: seats must be a number of players'],
    ['entrant: every, nearEven: 3%', '3..6', 'seats 6: standard is for 3 to 5 sides'],
    ['entrant: every, nearEven: 3%, seats: 3', '4', 'every target has its own seats'],
    ['entrant: every, nearEven: 3%, seats: 3', '4,5', 'every target has its own seats'],
    ['entrant: every, nearEven: 3%, min: 5%', '3', 'it takes no min'],
    ['measure: draws, nearEven: 3%', '3', 'it takes no measure'],
    ['entrant: every, nearEven: 3', '3', 'write it as a percentage'],
    ['entrant: every, min: 30%', '3,4', 'the targets contradict each other'],
  ])('refuses %s with --seats %s', (target, seatCounts, message) =>
    expect((async () => refusal(TUNE, ...asTyped({ targets: [target], seatCounts })))()).rejects.toThrow(message),
  );
});

describe('check', () => {
  const configOf = (scenario, others = {}) =>
    workspace().write(
      'balance.yaml',
      JSON.stringify({ scenarios: { all: { game: factions, ...scenario }, ...others } }, null, 1),
    );
  const nearEven = { entrant: 'every', nearEven: '8%' };

  test('passes the count that is level and fails the others', () => {
    const config = configOf({ seats: '3..5', drift: [], targets: [nearEven] });
    const { scenarios } = JSON.parse(
      workspace().sim('check', '--config', config, '--scenario', 'all', '--seed', '1', '--json').stdout,
    );
    const failed = ({ findings }) => findings.filter(({ verdict }) => verdict === 'fail').map(({ entrant }) => entrant);
    expect(scenarios.map((each) => [each.name, each.verdict, failed(each)])).toEqual([
      ['all (3 seats)', 'fail', ['traders']],
      ['all (4 seats)', 'pass', []],
      ['all (5 seats)', 'fail', ['traders']],
    ]);
  });

  test("keeps a scenario's name and drift when a target adds a count", async () => {
    const config = configOf({ seats: 4, targets: [nearEven, { measure: 'draws', max: '30%', seats: [4, 5] }] });
    const { scenarios } = await loadSuite({ config });
    expect(scenarios.map(({ name, plan, drift, targets }) => [name, plan.seats, drift.length, targets.length])).toEqual(
      [
        ['all', 4, 5, 6],
        ['all (5 seats)', 5, 0, 1],
      ],
    );
  });

  test('refuses counts that are not allowed, assert nothing or take a name', async () => {
    await expect(loadSuite({ config: configOf({ seats: '3..6' }) })).rejects.toThrow(
      /yaml:5: seats 6: .* 3 to 5 sides/,
    );
    const idle = configOf({ seats: [3, 4], drift: [], targets: [{ ...nearEven, seats: 3 }] });
    expect(() => readConfig(idle)).toThrow('all has no drift and no targets with 4 seats');
    expect(() => readConfig(configOf({ seats: [3, 4] }, { 'all (3 seats)': {} }))).toThrow('this name is taken by all');
  });
});
