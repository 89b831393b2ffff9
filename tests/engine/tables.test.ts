import { describe, expect, test } from 'vitest';
import { NarratingTable } from '../../sim/engine/narrating-table.js';
import { gameLoop } from '../../sim/engine/play.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import { playScript } from '../support/scripted-table.js';

/** Seat 0 calls high or low, and wins if a die agrees. */
const highLow = {
  start: () => ({ rolls: [] }),
  step(state, table) {
    const call = table.choose(0, ['high', 'low']);
    state.rolls.push(table.roll(6));
    return state.rolls.length < 3 ? undefined : { top: [state.rolls[2] > 3 === (call === 'high') ? 0 : 1] };
  },
};

function seated(choose, game = 0) {
  const table = new SeededTable(1, 2, 100, ['low', 'high']);
  const state = highLow.start();
  table.begin(game, state, [{ choose }, { choose }]);
  return { table, state };
}

describe('a seeded table', () => {
  test("a strategy's dice neither disturb nor foretell the game's", () => {
    const own = [];
    const calm = seated(() => 'high');
    const restless = seated((_state, _options, me) => {
      own.push(me.dice.roll(6));
      return 'high';
    });
    for (const { table, state } of [calm, restless]) gameLoop(highLow, table, 100)(state);
    expect(restless.state.rolls).toEqual(calm.state.rolls);
    expect(own).not.toEqual(calm.state.rolls);
  });

  test('counts the kinds of action, whatever their order among the options', () => {
    const { table, state } = seated(() => 'high');
    gameLoop(highLow, table, 100)(state);
    expect([...table.actionCounts]).toEqual([0, 3, 0, 0]);
  });

  test('stops at an illegal choice, or a choice of nothing', () => {
    const { table } = seated(() => 'middle');
    expect(() => table.choose(0, ['high', 'low'])).toThrow('seat 0 chose "middle", which is not one of "high", "low"');
    expect(() => table.choose(2, ['high'])).toThrow('there is no seat 2 to ask');
    expect(() => table.choose(1, [])).toThrow('seat 1 was asked to choose from no options');
  });

  test('a seat with no options sits out of a hidden pick', () => {
    expect(seated((_state, options) => options[0]).table.chooseTogether([[], ['a', 'b']])).toEqual([undefined, 'a']);
  });

  test.each([
    [2, false],
    [3, true],
  ])('with a limit of %i steps, a game of three has an outcome: %s', (limit, finishes) => {
    const { table, state } = seated(() => 'low');
    expect(gameLoop(highLow, table, limit)(state) !== undefined).toBe(finishes);
  });
});

describe('a scripted table', () => {
  const play = (...script) => playScript(highLow, [], script);

  test('plays the faces and choices given', () => {
    expect(play('low', 1, 'low', 2, 'high', 6)).toEqual({ state: { rolls: [1, 2, 6] }, outcome: { top: [0] } });
  });

  test('refuses a script that does not fit the game', () => {
    expect(() => play('low', 1, 'low', 2, 'high', 6, 4)).toThrow('[4] left over');
    expect(() => play('low')).toThrow('the script ends where the game needs a d6');
    expect(() => play('low', 7)).toThrow('script entry 2 is 7, but the game rolls a d6');
    expect(() => play(3)).toThrow('seat 0 chose 3');
  });
});

test('a game with no commentary is narrated by its dice and choices', () => {
  const { table, state } = seated(() => 'low');
  const narrator = new NarratingTable(table, ['Ann', 'Bo']);
  gameLoop(highLow, narrator, 100)(state);
  expect(narrator.lines.map(({ text }) => text)).toEqual(
    state.rolls.flatMap((face) => ['Ann chooses low.', `A d6 shows ${face}.`]),
  );
});

test('actions are counted whatever their text, and in whatever order they are offered', () => {
  const actions = ['a"b', '"; throw 1; //', '\\', '\u2028', '__proto__'];
  const table = new SeededTable(1, 1, 100, actions);
  table.begin(0, {}, [{ choose: (_state, options) => options[0] }]);
  for (const [place, action] of actions.entries())
    for (let times = 0; times <= place; times++) table.choose(0, [action]);
  table.choose(0, ['uncounted', ...actions]);
  expect([...table.actionCounts]).toEqual([1, 2, 3, 4, 5]);
});

test('a table set for one strategy refuses another, and a seat that it lacks', () => {
  const [sole, other] = [0, 1].map((place) => ({ choose: (_state, options) => options[place] }));
  const table = new SeededTable(1, 2, 100, [], sole);
  expect(() => table.begin(0, {}, [sole, other])).toThrow('set for another strategy');
  table.begin(0, {}, [sole, sole]);
  expect(table.choose(1, [5, 6])).toBe(5);
  expect(() => table.choose(2, [5, 6])).toThrow('there is no seat 2');
});
