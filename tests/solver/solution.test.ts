import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { optimal, random } from '../../strategies/generic.js';
import { counter, holdAt, noise, pig, solutionOf, winRate } from './small-games.js';

const PERFECT = [null, null];
const winner = (seat) => ({ top: [seat] });

function moveTo(state, n) {
  state.n = n;
}

describe('known answers', () => {
  test('Pig to 100 gives the first player 0.530593 (Neller and Presser)', () => {
    expect(solutionOf(pig(100)).odds(PERFECT).win).toBeCloseTo(0.530593, 6);
  });

  test('the first to roll a 6 is the first to roll, 6 times in 11', () => {
    const game = counter((state, table) => (table.roll(6) === 6 ? winner(state.n) : moveTo(state, 1 - state.n)));
    expect(solutionOf(game).odds(PERFECT).win).toBeCloseTo(6 / 11, 9);
  });

  test('a lone shooter at craps wins 244 times in 495', () => {
    const craps = counter((state, table) => {
      const total = table.sum(2, 6);
      if (state.n > 0) return total === state.n ? winner(0) : total === 7 ? { top: [] } : undefined;
      if ([7, 11].includes(total)) return winner(0);
      return [2, 3, 12].includes(total) ? { top: [] } : moveTo(state, total);
    });
    expect(solutionOf(craps, { seats: 1 }).odds([null]).win).toBeCloseTo(244 / 495, 9);
  });

  test("gambler's ruin follows its formula, however the dice are asked for", () => {
    const check = (goal, share, target) => {
      const stake = 1 + (share % (goal - 1));
      const ruin = counter((state, table) => {
        state.n += table.atLeast(1, 7, target) ? 1 : -1;
        return state.n === goal ? winner(0) : state.n === 0 ? winner(1) : undefined;
      }, stake);
      const against = (target - 1) / (8 - target);
      expect(solutionOf(ruin).odds(PERFECT).win).toBeCloseTo((1 - against ** stake) / (1 - against ** goal), 8);
    };
    fc.assert(fc.property(fc.integer({ min: 2, max: 20 }), fc.nat(), fc.integer({ min: 1, max: 7 }), check), {
      numRuns: 15,
    });
  });

  test.each([12, 13])('in Nim from %i, taking one to three, only a multiple of four is lost', (pile) => {
    const nim = counter((state, table) => {
      const [left, seat] = [state.n >> 1, state.n & 1];
      const rest = left - table.choose(seat, [1, 2, 3].slice(0, left));
      return rest === 0 ? winner(seat) : moveTo(state, 2 * rest + 1 - seat);
    }, 2 * pile);
    expect(solutionOf(nim).odds(PERFECT).win).toBe(pile % 4 === 0 ? 0 : 1);
  });
});

describe('decisions in the middle of a step', () => {
  // Each may reroll once, and the second player wins ties. The roll is never put in the state.
  const duel = counter((_state, table) => {
    const [first, second] = [0, 1].map((seat) => {
      const die = table.roll(3);
      return table.choose(seat, ['keep', 'reroll']) === 'keep' ? die : table.roll(3);
    });
    return winner(first > second ? 0 : 1);
  });
  // A 1 never wins, a 2 wins (1/3)² and a 3 wins (2/3)²; only a 3 is worth keeping.
  const firstWins = (1 / 3) * (4 / 9) + (2 / 3) * ((1 / 9 + 4 / 9) / 3);

  test('are solved with what came before them known', () => {
    expect(solutionOf(duel).odds(PERFECT).win).toBeCloseTo(firstWins, 12);
  });

  test('are played by optimal', () => {
    const rate = winRate(duel, [optimal.create(), optimal.create()], 40_000);
    expect(Math.abs(rate - firstWins)).toBeLessThan(noise(40_000));
  });
});

describe('given strategies', () => {
  const strategies = { cautious: holdAt(6), random: random.create() };

  test('have the odds that a simulation finds, their own dice included', () => {
    const { win } = solutionOf(pig(20), { strategies }).odds(['random', 'cautious']);
    expect(Math.abs(winRate(pig(20), [strategies.random, strategies.cautious], 40_000) - win)).toBeLessThan(
      noise(40_000),
    );
  });

  test('do worse than perfect play, in either seat', () => {
    const solution = solutionOf(pig(20), { strategies });
    const { win, loss } = solution.odds(PERFECT);
    expect(solution.scoreOf('cautious', 0)).toBeLessThan(win - 0.01);
    expect(solution.scoreOf('cautious', 1)).toBeLessThan(loss - 0.01);
    expect(solution.scoreOf('cautious', 1)).toBeCloseTo(solution.odds([null, 'cautious']).loss, 9);
  });

  test('are refused if they read more than the key holds, and spoil nothing else', () => {
    const { start, step, copy, key } = pig(20);
    const timed = {
      start: () => ({ ...start(), steps: 0 }),
      step(state, table) {
        state.steps++;
        return step(state, table);
      },
      copy: (state) => ({ ...copy(state), steps: state.steps }),
      key,
    };
    const solution = solutionOf(timed, {
      strategies: { tiring: { choose: ({ steps }) => (steps < 60 ? 'roll' : 'hold') } },
    });
    expect(() => solution.odds(['tiring', null])).toThrow(/tiring has no exact odds.*more than the game's "key"/);
    expect(solution.odds(PERFECT)).toEqual(solutionOf(pig(20)).odds(PERFECT));
  });

  test('are refused if their games never end, and blamed if they break a rule', () => {
    const solution = solutionOf(pig(10), { strategies: { idle: holdAt(0), cheat: { choose: () => 'win' } } });
    expect(() => solution.odds(['idle', 'idle'])).toThrow(/100% of games never end/);
    expect(() => solution.odds(['cheat', null])).toThrow(/cheat failed: seat 0 chose "win"/);
  });
});

describe('refusals', () => {
  const stalling = counter((_state, table) => {
    if (table.choose(0, ['fight', 'wait']) === 'wait') return undefined;
    return winner(table.atLeast(1, 6, 6) ? 0 : 1);
  });
  const rerolling = counter((_state, table) => {
    for (;;) {
      const lead = table.roll(6) - table.roll(6);
      if (lead !== 0) return winner(+(lead < 0));
    }
  });
  const lateEnd = counter((state, table) =>
    ++state.n > 40 || table.roll(50) === 1 ? winner(+(state.n > 40)) : undefined,
  );

  test.each([
    ['no key', { ...pig(10), key: undefined }, /no "key"/],
    ['no copy', { ...pig(10), copy: undefined }, /no "copy"/],
    ['a key that is no whole number', { ...pig(10), key: () => 0.5 }, /gave 0.5/],
    ['a key that leaves out the pot', { ...pig(10), key: (state) => pig(10).key({ ...state, pot: 0 }) }, /leaves out/],
    ['a key capped far too soon', { ...lateEnd, key: ({ n }) => Math.min(n, 5) }, /leaves out.*"n":40/],
    ['a shallow copy', { ...pig(10), copy: (state) => ({ ...state }) }, /share something/],
    ['hidden picks', counter((_state, table) => table.chooseTogether([[1], [1]])), /hidden picks/],
    ['rerolls within a step', rerolling, /make each reroll a step/],
    [
      'a step that shuffles',
      counter((_state, table) => winner([99, 98, 97, 96].map((n) => table.roll(n))[0] % 2)),
      /smaller steps/,
    ],
    ['a player who gains by stalling', stalling, /can stall/],
    ['sides that lose together', counter(() => ({ top: [] })), /not opposed/],
    ['positions without end', counter((state, table) => moveTo(state, state.n + table.roll(2))), /too big/],
  ])('%s', (_name, game, message) => {
    const solving = () => solutionOf(game).odds(PERFECT);
    expect(solving).toThrow(expect.toSatisfy((error) => error instanceof InputError && message.test(error.message)));
  });

  test('three seats', () => {
    expect(() => solutionOf(pig(10), { seats: 3 })).toThrow(/3 seats/);
  });

  test('a false claim that seats are alike', () => {
    const sides = [1, 2].map((luck) => ({ name: 'Player', members: [{ name: 'Player', luck }] }));
    expect(() => solutionOf({ ...pig(10), seatsAlike: true }, { sides })).toThrow(/"seatsAlike"/);
  });

  test('but not a player who could stall and would rather win', () => {
    const sureThing = counter((_state, table) =>
      table.choose(0, ['wait', 'fight']) === 'fight' && table.atLeast(1, 6, 6) ? winner(0) : undefined,
    );
    expect(solutionOf(sureThing).odds(PERFECT).win).toBeCloseTo(1, 8);
  });
});

test('a chart has the best move for each place, and is as good as perfect play where it loses no detail', () => {
  // Stick on a die and win that many times in 7, or reroll once for an even chance.
  const game = {
    ...counter((state, table) => {
      if (state.n === 0) return moveTo(state, table.roll(6));
      return winner(
        +table.atLeast(1, 7, 1 + (table.choose(0, ['stick', 'reroll']) === 'stick' ? state.n : table.roll(6))),
      );
    }),
    chart: { rows: 'Nothing', columns: 'Your die', place: ({ n }) => ({ row: 0, column: n }) },
  };
  const solution = solutionOf(game, { charted: true });
  const { pages, moves, columns, score } = solution.chart(0);
  expect(columns.bands.map(({ from }) => from)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(pages[0].cells[0].map((move) => moves[move])).toEqual([
    'reroll',
    'reroll',
    'reroll',
    'stick',
    'stick',
    'stick',
  ]);
  expect(score).toBeCloseTo(4.25 / 7, 12);
  expect(solution.chart(1)).toBeUndefined();
});
