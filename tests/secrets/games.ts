// Small games with secrets, whose honest odds are known.
import { deepCopy, draw, moveCard, shuffle } from '../../sim/api/index.js';

export const FACES = [1, 2, 3, 4, 5, 6];
const guessed = (right) => ({ top: [right ? 0 : 1] });

/** Seat 1 holds one card of six, and seat 0 wins by naming it. */
export const OPEN_PEEK = {
  start: () => ({ hand: 0 }),
  step(state, table) {
    if (state.hand === 0) state.hand = table.roll(6);
    else return guessed(table.choose(0, FACES) === state.hand);
  },
  copy: deepCopy,
  key: (state) => state.hand,
  strategies: { peeker: (seen) => seen.hand || 1 },
};

export const PEEK = {
  ...OPEN_PEEK,
  view: (state, seat) => ({ hand: seat === 1 ? state.hand : null }),
  redeal(state, seat, dice) {
    if (seat === 0 && state.hand !== 0) state.hand = dice.roll(6);
  },
};

const PEEK_WITH_PILES = {
  start: () => ({ deck: [...FACES], hands: [[], []] }),
  piles: { deck: 'nobody', 'hands.*': 'owner' },
  copy: deepCopy,
  strategies: { peeker: ({ hands, deck }) => hands[1][0] ?? FACES.find((face) => !deck.includes(face)) },
};

const deal = ({ deck, hands }, table) => draw(table, { from: shuffle(table, deck), to: hands[1] });

/** The same game, in the ways that a designer might write it. */
export const PEEKS = {
  'dealt a step before': PEEK,
  'dealt in the same step': {
    ...PEEK,
    step(state, table) {
      state.hand = table.roll(6);
      return guessed(table.choose(0, FACES) === state.hand);
    },
  },
  'read before the choice': {
    ...PEEK,
    step(state, table) {
      if (state.hand === 0) state.hand = table.roll(6);
      else return guessed(state.hand === table.choose(0, FACES));
    },
  },
  'rolled into a variable': {
    ...PEEK,
    step(_state, table) {
      const hand = table.roll(6);
      return guessed(table.choose(0, FACES) === hand);
    },
  },
  'chosen face down': {
    ...PEEK,
    step(_state, table) {
      const hand = table.choose(1, shuffle(table, [...FACES]));
      return guessed(table.choose(0, FACES) === hand);
    },
    strategies: { peeker: (_seen, options) => options[0] },
  },
  'drawn from a pile': {
    ...PEEK_WITH_PILES,
    step(state, table) {
      deal(state, table);
      return guessed(table.choose(0, FACES) === state.hands[1][0]);
    },
  },
  'played from a copy of the hand, at once': {
    ...PEEK_WITH_PILES,
    step(state, table) {
      if (state.hands[1].length === 0) return void deal(state, table);
      const [guess, played] = table.chooseTogether([FACES, [...state.hands[1]]]);
      moveCard(played, state.hands[1], state.deck);
      return guessed(guess === played);
    },
  },
  'dealt after a roll that is hard to repeat': {
    ...PEEK_WITH_PILES,
    step(state, table) {
      state.ticket = table.roll(1e9);
      deal(state, table);
      const [guess, played] = table.chooseTogether([FACES, state.hands[1]]);
      return guessed(guess === played);
    },
  },
};
