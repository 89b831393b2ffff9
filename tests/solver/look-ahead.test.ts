import { describe, expect, test } from 'vitest';
import { deepCopy } from '../../sim/api/deep-copy.js';
import { lookingAhead } from '../../sim/engine/look-ahead.js';
import { random } from '../../strategies/generic.js';
import { mcts } from '../../strategies/mcts.js';
import { counter, holdAt, noise, pig, winRate } from './small-games.js';

const search = (playouts) => mcts.create({ game: {}, parameters: { playouts }, field: { seats: 2 } });
const COIN = ['heads', 'tails'];
const winnerIf = (firstWins) => ({ top: [firstWins ? 0 : 1] });

describe('mcts', () => {
  const expectNoEdge = (rate) => expect(Math.abs(rate - 0.5)).toBeLessThan(noise(1000));

  test('cannot see coming dice', () => {
    const guess = counter((_state, table) => winnerIf(table.choose(0, COIN) === COIN[table.roll(2) - 1]));
    expectNoEdge(winRate(guess, [search(10), random.create()], 1000));
  });

  test('does see the dice and open choices that came earlier in the step', () => {
    const told = counter((_state, table) => {
      const secret = table.sum(1, 2) + +table.atLeast(1, 2, 2) + table.choose(1, [0, 1]);
      return winnerIf(table.choose(0, [1, 2, 3, 4]) === secret);
    });
    expect(winRate(told, [search(10), random.create()], 200)).toBe(1);
  });

  test('cannot see a hidden pick made before its own', () => {
    const pennies = counter((_state, table) => {
      const [first, second] = table.chooseTogether([COIN, COIN]);
      return winnerIf(first !== second);
    });
    expectNoEdge(winRate(pennies, [random.create(), search(10)], 1000));
  });

  const inTwoCalls = (between) =>
    counter((_state, table) => {
      const [, hidden] = table.chooseTogether([[], COIN]);
      between(table);
      return winnerIf(table.chooseTogether([COIN, []])[0] === hidden);
    });

  test('cannot see a hidden pick from an earlier call in the step', () => {
    expectNoEdge(
      winRate(
        inTwoCalls(() => {}),
        [search(10), random.create()],
        1000,
      ),
    );
  });

  test('sees hidden picks once a die has shown them', () => {
    expect(
      winRate(
        inTwoCalls((table) => table.roll(6)),
        [search(10), random.create()],
        200,
      ),
    ).toBe(1);
  });

  test("remembers its own hidden picks, though others' change how many calls there are", () => {
    const echo = counter((_state, table) => {
      const [, theirs] = table.chooseTogether([[], COIN]);
      if (theirs === 'heads') table.chooseTogether([[], COIN]);
      const [mine] = table.chooseTogether([[1, 2, 3], []]);
      return winnerIf(table.chooseTogether([[1, 2, 3], []])[0] === mine);
    });
    expect(winRate(echo, [search(10), random.create()], 200)).toBe(1);
  });

  test('expects the best reply, and not a random one', () => {
    // The trap wins against nine replies in ten; the safe move wins half the time.
    const trap = counter((_state, table) => {
      if (table.choose(0, ['trap', 'safe']) === 'safe') return winnerIf(table.roll(2) === 1);
      return winnerIf(table.choose(1, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) !== 0);
    });
    expect(winRate(trap, [search(500), { choose: () => 0 }], 100)).toBeGreaterThan(0.3);
  });

  test('plays better with a larger budget', () => {
    const [few, many] = [2, 60].map((playouts) => winRate(pig(15), [search(playouts), holdAt(15)], 600));
    expect(many).toBeGreaterThan(few + noise(600));
  });
});

describe('looking ahead', () => {
  test('leaves a cast alone where nobody does it', () => {
    const cast = { game: pig(10), strategies: [holdAt(5)] };
    expect(lookingAhead(cast, 100)).toBe(cast);
  });

  test("does not disturb the game's dice or state", () => {
    const daydreamer = {
      looksAhead: true,
      choose(state, _options, me) {
        me.playout((_seat, options) => options[0]);
        return holdAt(5).choose(state);
      },
    };
    expect(winRate(pig(15), [daydreamer, holdAt(9)], 500)).toBe(winRate(pig(15), [holdAt(5), holdAt(9)], 500));
  });

  test('gives up a playout at the step limit', () => {
    const outcomes = [];
    const watcher = {
      looksAhead: true,
      choose(_state, _options, me) {
        outcomes.push(me.playout(() => 'hold'));
        return 'roll';
      },
    };
    winRate(pig(2), [watcher, holdAt(9)], 1, 50);
    expect(outcomes[0]).toBe(undefined);
    expect(outcomes).not.toHaveLength(0);
  });

  test('says what is missing', () => {
    const peeker = { choose: (_state, _options, me) => me.playout(() => 'roll') };
    expect(() => winRate(pig(5), [peeker, peeker], 1)).toThrow(/looksAhead: true/);
    expect(() => winRate({ ...pig(5), copy: undefined }, [search(1), search(1)], 1)).toThrow(/no "copy"/);
  });
});

test('deepCopy shares nothing with the original, and keeps what was one object as one', () => {
  class Purse {
    coins = new Int16Array([1, -2]);
  }
  const hero = { purse: new Purse(), friend: null };
  hero.friend = hero;
  const state = { party: [hero], leader: hero, seen: new Set([hero]), ranks: new Map([[hero, [1]]]) };
  const copy = deepCopy(state);
  expect(copy).toStrictEqual(state);
  for (const same of [copy.party[0], copy.leader.friend, ...copy.seen, ...copy.ranks.keys()])
    expect(same).toBe(copy.leader);
  copy.leader.purse.coins[0] = 9;
  copy.ranks.get(copy.leader).push(2);
  expect([hero.purse.coins[0], state.ranks.get(hero)]).toEqual([1, [1]]);
});
