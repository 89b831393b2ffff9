import { expect, test } from 'vitest';
import { COMEBACK } from '../../sim/engine/comeback.js';
import { DRAW, WIN } from '../../sim/results/columns.js';
import { match } from '../games/wrestlefest/match.js';
import { COIN, play } from '../plugins/support.js';
import { columnsOf } from '../support/play.js';

const named = (codes) => Array.from(codes, (code) => COMEBACK.categories[code]);

/** The first to win three tosses. */
const TOSSES = {
  rules: { margin: 2 },
  start: () => ({ won: [0, 0], story: 1 }),
  step(state, table) {
    const seat = table.choose(0, ['heads', 'tails']) && table.roll(2) - 1;
    state.story = 2 * state.story + seat;
    if (++state.won[seat] === 3) return { top: [seat] };
  },
  copy: ({ won, story }) => ({ won: [...won], story }),
  measures: { story: (state) => state.story },
  comeback: ({ margin }) => ({ after: 'trailing', behind: ({ won }, seat) => won[1 - seat] - won[seat] >= margin }),
};

function byHand(story) {
  const tosses = story.toString(2).slice(1);
  if (tosses === '00111' || tosses === '11000') return 'won';
  return tosses.length < 5 || /^(00|11)/.test(tosses) ? 'failed' : 'nobody behind';
}

test.each(['random', 'mcts:2'])('every step of the real game is watched, and none of a playout: %s', async (name) => {
  const { story, comeback } = await play(TOSSES, { games: 200, strategies: [name] });
  expect(named(comeback)).toEqual(Array.from(story, byHand));
  expect(new Set(comeback).size).toBe(3);
});

test('what it is to be behind can follow the rules', async () => {
  expect(new Set(named((await play(TOSSES, { set: ['margin=4'] })).comeback))).toEqual(new Set(['nobody behind']));
});

test('a mistake in it is named', async () => {
  const comeback = { after: 'trailing', behind: () => 3 };
  await expect(play({ ...COIN, comeback })).rejects.toThrow('comeback.behind gave 3, which is not true or false');
  await expect(play({ ...COIN, comeback: () => ({ after: 'x' }) })).rejects.toThrow('comeback.behind is missing');
  await expect(play({ ...COIN, comeback, measures: { comeback: () => 1 } })).rejects.toThrow('clashes');
});

test('in Slaughter Bowl it is the result of the side that did not lead at half-time', async () => {
  const columns = await columnsOf({ game: 'slaughterbowl', games: 150 });
  const expected = Array.from(columns.top, (_, row) => {
    const trailer = [0, 1].find((seat) => columns[`ledAtHalfTime_${1 - seat}`][row]);
    if (trailer === undefined) return 'nobody behind';
    return { [WIN]: 'won', [DRAW]: 'drawn' }[columns[`result_${trailer}`][row]] ?? 'failed';
  });
  expect(named(columns.comeback)).toEqual(expected);
  expect(new Set(expected).size).toBe(4);
});

test.each([
  [8, 0],
  [9, 2],
])('a wrestler with %i hits takes one more, and begins his turn', async (hits, trailed) => {
  const { state, play: roll } = await match('singles', [
    'speed=2,strength=1,stamina=1',
    'speed=2,strength=1,stamina=1',
  ]);
  roll('6,1');
  state.defender.hits = hits;
  roll('normal,3,4, 1, 1');
  expect([state.attacker.seat, state.trailed]).toEqual([1, trailed]);
});
