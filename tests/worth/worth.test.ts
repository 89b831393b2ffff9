import { beforeAll, describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { covers, shareOf } from '../studies/support.js';
import { workspace } from '../support/cli.js';
import { CHEST_WORTHS, CHESTS, CROSSING, market, SPLIT } from './games.js';

const space = workspace();
const worth = (...words) => space.json('worth', ...words, ...(words.includes('--seed') ? [] : ['--seed', '1']));
const byLabel = ({ options }) => Object.fromEntries(options.map((option) => [option.label, option]));
const named = ({ findings }) => findings.map(({ kinds, options }) => `${kinds[0]}: ${options.toSorted().join(' ')}`);

beforeAll(() => {
  space.write('chests.ts', CHESTS);
  space.write('crossing.ts', CROSSING);
  space.write('market.ts', market());
});

describe('worths agree with closed forms', () => {
  test('for a given strategy, with how often each option is offered and taken', () => {
    const study = worth('chests.ts');
    const { gold, silver, tin } = byLabel(study);
    for (const option of study.options) {
      expect(Math.abs(option.worth - CHEST_WORTHS[option.label])).toBeLessThan(0.012);
      expect(option.high - option.low).toBeLessThan(0.02);
      expect(Math.abs(option.offered.rate - 2 / 3)).toBeLessThan(0.025);
    }
    expect([gold.taken.rate, covers(silver.taken, 1 / 2), tin.taken.rate]).toEqual([1, true, 0]);
    expect([gold.questions, silver.underBan.instead]).toEqual([['open'], 'tin']);
    expect(named(study)).toEqual(['must: gold', 'must: silver', 'dead: tin']);
  });

  test('for random play, where a ban also helps', () => {
    // Each of two pairs holds the chest, and it is picked in half of those.
    const exact = { gold: 0.8 / 6, silver: 0.2 / 6, tin: -1 / 6 };
    const study = worth('chests.ts', '--strategy', 'random');
    for (const { label, worth: value } of study.options) expect(Math.abs(value - exact[label])).toBeLessThan(0.012);
    expect(study.findings.at(-1).sentence).toMatch(/^“tin” is a trap: without it, random would score 1[67]\.\d points/);
  });

  test('exactly under optimal, which plans round a ban', () => {
    const exact = (game) =>
      Object.fromEntries(
        worth(game, '--strategy', 'optimal').options.map((each) => [each.label, +each.worth.toFixed(9)]),
      );
    expect(exact('chests.ts')).toEqual({ gold: 0.266666667, silver: 0.133333333, tin: 0 });
    expect(exact('crossing.ts')).toEqual({ road: 0.1, bridge: 0.1, river: 0, ford: 0 });
    expect(space.refusal('worth', 'chests.ts', '--strategy', 'optimal', '--games', '9')).toContain('worths are exact');
  });

  test('for a learned side, which adapts, and for search, which sees the ban coming', () => {
    const { bridge } = byLabel(worth('crossing.ts', '--strategy', 'learned:0.04', '--games', '4000'));
    expect([covers(bridge, 0.1), covers(bridge.beforeAdapting, 0.8)]).toEqual([true, true]);
    expect(byLabel(worth('crossing.ts', '--strategy', 'mcts:60', '--games', '150')).bridge.worth).toBeLessThan(0.25);
  });

  test('and their intervals cover 95%', () => {
    const studies = range(60).map((seed) =>
      worth('chests.ts', '--games', '300', '--seed', `${10 * seed}`, '--workers', '1'),
    );
    const options = studies.flatMap((study) => study.options.filter(({ label }) => label !== 'tin'));
    expect(shareOf(options.map((option) => covers(option, CHEST_WORTHS[option.label])))).toBeGreaterThan(0.9);
  });
});

test("WrestleFest's exact worths are what perfect play loses in simulated bouts", () => {
  const pair = [
    '--entrant',
    'Bludgeon',
    '--against',
    'Crazy Joe,strategy=tactician',
    '--strategy',
    'optimal',
    '--set',
    'timeLimit=9',
  ];
  const exact = worth(...pair);
  const { worths } = space.json('compare', ...pair, '--worth', 'every', '--games', '12000', '--seed', '1');
  expect(exact.score).toBeCloseTo(space.json('solve', ...pair).entrants[0].score, 6);
  expect(exact.options[0].worth).toBeGreaterThan(0.005);
  for (const { label, worth: value } of exact.options)
    expect(Math.abs(worths.find(({ name }) => name === `worth.${label}`).before - value)).toBeLessThan(0.006);
});

test('planted cards are each found and named, and no other', () => {
  const study = worth('market.ts');
  expect(named(study).filter((finding) => !/^underpriced: (Flint|Steel)$/.test(finding))).toEqual([
    'underpriced: Bargain',
    'combination: Flint Steel',
    'trap: Lure',
    'dead: Dud',
  ]);
  expect(study.prices[0].key).toBe('cards.*.cost');
  expect(byLabel(study).Bargain.retested).toBe(true);
});

test.each([2, 5])('a deck of equal cards gives no finding with %i seats', (seats) => {
  space.write('equal.ts', market({ planted: false, seats }));
  for (const seed of range(4))
    expect(named(worth('equal.ts', '--games', '1000', '--seed', `${10 * seed}`))).toEqual([]);
});

test('a strategy that picks a banned option anyway plays on, and the study says what was played', () => {
  const study = worth('chests.ts', '--strategy', 'stubborn', '--games', '3000', '--strict');
  expect(covers(byLabel(study).gold, CHEST_WORTHS.gold)).toBe(true);
  expect(study.warnings).toEqual([
    expect.stringMatching(
      /^stubborn picked a banned option anyway: “gold” in 100% .*“silver” in 100% .*replaced by “tin”/,
    ),
  ]);
});

test('an only option is never banned, and a game without choices is refused', () => {
  const game = (options) => `export default { seats: 1, start: () => ({}), step: (_state, table) => {
    table.choose(0, ['key']);
    return { top: table.choose(0, ${options}) === 'key' ? [0] : [] };
  }, strategies: { first: (_state, options) => options[0] } };`;
  space.write('door.ts', game("table.roll(2) === 1 ? ['key', 'key'] : ['key', 'kick']"));
  expect(covers(byLabel(worth('door.ts', '--games', '2000')).key, 0.5)).toBe(true);
  space.write('corridor.ts', game("['key']"));
  expect(space.refusal('worth', 'corridor.ts')).toContain('never has a choice');
});

test('an option that is a must for one side and a trap for the other is not averaged away', () => {
  space.write('split.ts', SPLIT);
  const [simulated, exact] = [worth('split.ts', '--games', '3000'), worth('split.ts', '--strategy', 'optimal')];
  expect(simulated.findings[0].sentence).toMatch(
    /^“charge” is not worth the same to all: [12]\d\.\d .* in seat 0, where it is a must; but −[12]\d\.\d .* in seat 1, where it is a trap\.$/,
  );
  expect(byLabel(exact).charge.groups.map(({ name, worth: value }) => [name, +value.toFixed(9)])).toEqual([
    ['seat 0', 0.2],
    ['seat 1', 0],
  ]);
  expect(named(exact)).toContain('uneven: charge');
});

test('two options that stand in for each other are not called dead', () => {
  space.write(
    'ferry.ts',
    `export default { seats: 1, start: () => ({}), step(_state, table) {
    let chance = table.choose(0, ['boat', 'raft', 'swim']) === 'swim' ? 0 : 4;
    for (const tool of ['map', 'rope', 'lamp', 'axe', 'horn', 'junk']) if (table.choose(0, [tool, 'pass']) === tool && tool !== 'junk') chance += 3;
    return { top: table.roll(20) <= chance ? [0] : [] };
  }, strategies: { first: (_state, options) => options[0] } };`,
  );
  const findings = named(worth('ferry.ts', '--games', '3000'));
  expect(findings).toEqual(expect.arrayContaining(['standIn: boat raft', 'dead: junk']));
  expect(findings.filter((finding) => finding.startsWith('dead')).join()).not.toMatch(/boat|raft/);
});

test('a ban that keeps a step from ending leaves its games unfinished, and says so', () => {
  space.write(
    'shop.ts',
    `export default { seats: 1, start: () => ({}), step(_state, table) {
    while (table.choose(0, ['look', 'leave']) !== 'leave');
    return { top: [0] };
  } };`,
  );
  const study = worth('shop.ts', '--games', '50');
  expect([byLabel(study).leave.worth, study.warnings]).toEqual([
    1,
    [expect.stringMatching(/scored nothing, without “leave” \(40 of 40 that were tried\)/)],
  ]);
});

test('options go by their names, or their questions and values; a bad name is a fault of the game', () => {
  const game = (optionName) => `export default { start: () => ({}), optionName: ${optionName}, step(_state, table) {
    table.chooseTogether([[1, 2], [1, 2]], 'bid');
    table.choose(0, [{ name: 'Axe' }, { row: 1, column: 2 }, [7, 8]]);
    return { top: [table.roll(2) - 1] };
  } };`;
  space.write('named.ts', game("(option) => (Array.isArray(option) ? 'a run' : undefined)"));
  expect(Object.keys(byLabel(worth('named.ts', '--games', '100'))).sort()).toEqual([
    'Axe',
    'a run',
    'bid 1',
    'bid 2',
    'row 1, column 2',
  ]);
  space.write('named.ts', game('() => 7'));
  expect(space.sim('worth', 'named.ts').stderr).toMatch(/named\.ts.*optionName gave 7/);
});

test('the same seed gives the same study on any number of workers, guarded or not', () => {
  const [one, other] = [
    ['--workers', '1'],
    ['--workers', '3', '--strict'],
  ].map((flags) => worth('market.ts', '--games', '600', ...flags));
  expect([other.options, other.findings]).toEqual([one.options, one.findings]);
});

test("a campaign's bans reach the games within it", () => {
  const { pin } = byLabel(worth('--mode', 'season', '--games', '16'));
  expect([pin.offered.rate, pin.underBan.decisions > 0]).toEqual([1, true]);
});
