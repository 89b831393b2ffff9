import { expect, test } from 'vitest';
import { deckOf, draw, moveCard } from '../../sim/api/index.js';
import { redealOfPiles, viewOfPiles } from '../../sim/engine/piles.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { workspace } from '../support/cli.js';

const dice = () => new SeededDice(1, 0, 0);

test('a deck has each row as often as it says', () => {
  const cards = { Owl: { copies: 2, starting: 0 }, Fox: { copies: 0, starting: 1 }, Elk: { copies: 1, starting: 0.5 } };
  expect(deckOf(cards)).toEqual(['Owl', 'Owl', 'Elk']);
  expect(() => deckOf(cards, 'starting')).toThrow('starting of "Elk" is 0.5; it must be a whole number');
  expect(() => deckOf(cards, 'count')).toThrow('count of "Owl" is missing');
  expect(() => deckOf(undefined)).toThrow('deckOf needs a table');
});

test('a draw takes from the top, reshuffles only when it must, and stops when the cards run out', () => {
  const [from, to, reshuffle] = [['a', 'b'], [], ['c', 'd']];
  expect(draw(dice(), { from, to, count: 2, reshuffle })).toBe(2);
  expect({ from, to, reshuffle }).toEqual({ from: [], to: ['b', 'a'], reshuffle: ['c', 'd'] });
  expect(draw(dice(), { from, to })).toBe(0);
  expect(draw(dice(), { from, to, count: 5, reshuffle })).toBe(2);
  expect({ from, to: to.toSorted(), reshuffle }).toEqual({ from: [], to: ['a', 'b', 'c', 'd'], reshuffle: [] });
  expect(() => draw(dice(), { from: 3, to })).toThrow('draw: from must be a list, not 3');
  expect(() => draw(dice(), { from, to, count: Number.NaN })).toThrow('count must be a whole number, not NaN');
});

test('a move takes one copy, and keeps the order of the rest', () => {
  const [from, to] = [['a', 'b', 'c', 'b'], ['z']];
  moveCard('b', from, to);
  expect({ from, to }).toEqual({ from: ['a', 'c', 'b'], to: ['z', 'b'] });
  expect(() => moveCard('q', from, to)).toThrow('"q" is not in the pile, which holds ["a","c","b"]');
});

const PILES = {
  'a "deck"': 'nobody',
  'stacks.1': { seenBy: 'nobody', back: 'event' },
  'players.*.hand': 'owner',
  'players.*.own': { seenBy: 'nobody', back: 'owner' },
};

const state = () => ({
  'a "deck"': ['a', 'b'],
  stacks: [['open'], [{ event: 1 }, { event: 2 }]],
  players: [
    { hand: ['c'], own: [1, 2], coins: 3 },
    { hand: ['d'], own: [3, 4], coins: 4 },
  ],
});

test('a view has null for each unseen card, and leaves the state as it was', () => {
  const real = state();
  expect(viewOfPiles(PILES)(real, 1)).toEqual({
    'a "deck"': [null, null],
    stacks: [['open'], [null, null]],
    players: [
      { hand: [null], own: [null, null], coins: 3 },
      { hand: ['d'], own: [null, null], coins: 4 },
    ],
  });
  expect(real).toEqual(state());
});

test('a redeal gives every deal that keeps cards to their backs, evenly', () => {
  const [redeal, rolls, counts] = [redealOfPiles(PILES), dice(), new Map()];
  const deals = 6 * 2 * 2 * 2;
  for (let time = 0; time < 200 * deals; time++) {
    const dealt = state();
    redeal(dealt, 1, rolls);
    counts.set(JSON.stringify(dealt), (counts.get(JSON.stringify(dealt)) ?? 0) + 1);
  }
  expect(counts.size).toBe(deals);
  for (const [text, count] of counts) {
    const { players, 'a "deck"': deck } = JSON.parse(text);
    expect([[...deck, ...players[0].hand].sort(), players[1].hand, players[0].own.sort()]).toEqual([
      [...'abc'],
      ['d'],
      [1, 2],
    ]);
    expect(Math.abs(count - 200)).toBeLessThan(55);
  }
});

test('a replay as one seat saw it names no card that the seat could not see', () => {
  const space = workspace({ fresh: true });
  space.write(
    'hands.ts',
    `export default {
      start: () => ({ deck: ['Under', 'Theirs', 'Mine'], hands: [[], []] }),
      piles: { deck: 'nobody', 'hands.*': 'owner' },
      step({ deck, hands }, table) {
        for (const hand of hands) hand.push(deck.pop());
        table.say?.('Dealt: ' + hands.join(' and '));
        table.chooseTogether(hands);
        return { top: [table.roll(2) - 1] };
      },
    };`,
  );
  space.text('run', 'hands.ts', '--games', '2', '--workers', '1');
  expect(space.text('replay', '--game', '0')).toContain('Dealt: Mine and Theirs');
  const seen = space.json('replay', '--game', '0', '--seat', '0');
  expect(seen).toMatchObject({ seenBy: 0, matchesStored: true });
  expect(seen.lines.map(({ picture, text }) => picture ?? text.replace(/^\w+ /, ''))).toEqual([
    'deck: 3 unseen\nhands.0: none\nhands.1: none',
    'deck: 1 unseen\nhands.0: Mine\nhands.1: 1 unseen',
    'chooses Mine, out of Mine.',
  ]);
  expect(space.refusal('replay', '--game', '0', '--seat', '2')).toContain('seats are numbered 0 to 1');
  space.text('run', '--games', '2', '--workers', '1');
  expect(space.refusal('replay', '--game', '0', '--seat', '0')).toContain('WrestleFest declares no secrets');
});
