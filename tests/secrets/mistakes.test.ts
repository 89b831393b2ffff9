import { expect, test } from 'vitest';
import { draw } from '../../sim/api/index.js';
import { play } from '../plugins/support.js';
import { FACES, PEEK, PEEKS } from './games.js';

const PILED = PEEKS['drawn from a pile'];
const starting = (more) => ({ ...PILED, start: () => ({ ...PILED.start(), ...more() }) });

test.each([
  [{ ...PEEK, view: undefined }, /redeal does nothing without a "view"/],
  [{ ...PILED, view: PEEK.view }, /piles makes "view" and "redeal", so the game cannot also have its own "view"/],
  [{ ...PILED, piles: { deck: 'noone' } }, /piles.deck must be "nobody", "owner" or "everyone", not 'noone'/],
  [{ ...PILED, piles: { hands: 'owner' } }, /piles.hands has an owner, so its key needs one \* for the seat/],
  [{ ...PILED, piles: { deck: 'everyone' } }, /piles hides nothing/],
  [{ ...PILED, piles: { 'hands.*': 'owner', 'hands.0': 'nobody' } }, /piles.hands.\* overlaps hands.0/],
  [
    { ...PILED, piles: { dekc: 'nobody' } },
    /piles.dekc is not in the state, as state has no "dekc"; did you mean "deck"/,
  ],
  [{ ...PILED, piles: { hands: 'nobody' } }, /state.hands is a list of lists; for one each, write hands.\*/],
  [
    { ...starting(() => ({ pot: 5 })), piles: { pot: 'nobody' } },
    /game: piles.pot must be a list of cards, but state.pot is 5$/,
  ],
  [starting(() => ({ hands: [[], [], []] })), /needs one for each of the 2 seats, but state.hands has 3/],
  [starting(() => ({ hands: [[undefined], []] })), /must hold only cards, but state.hands\[0\]\[0\] is undefined/],
  [
    starting((hands = [[], []]) => ({ hands, rival: { hand: hands[1] } })),
    /seat 0 could see a hidden pile through state.rival.hand/,
  ],
  [
    { ...PILED, step: (state, table) => void table.choose(0, [{ cards: state.deck }]), strategies: {} },
    /seat 0 could see a hidden pile through options.0.cards/,
  ],
  [{ ...PEEK, view: () => {} }, /view gave undefined; it must return what the seat may know/],
  [{ ...PEEK, view: (state) => ({ hand: state.hand++ }) }, /view wrote to the state/],
  [
    { ...PEEK, view: ({ hand }) => ({ hints: { even: hand % 2 === 0 } }) },
    /redeal changed what seat 0 can see: view.hints.even was (true|false), and became (true|false)/,
  ],
  [{ ...PEEK, redeal: (state, _seat, dice) => ({ ...state, hand: dice.roll(6) }) }, /redeal returned a new state/],
])('a mistake in declaring secrets is named: %#', async (game, message) => {
  await expect(play(game)).rejects.toThrow(message);
});

test('without redeal, search refuses and says what to add', async () => {
  const played = play({ ...PEEK, redeal: undefined }, { strategies: ['mcts'] });
  await expect(played).rejects.toThrow(
    /mcts cannot play .*has secrets but no "redeal".*add redeal\(state, seat, dice\)/,
  );
});

test("search refuses where another seat's options would give its hand away", async () => {
  const step = (state, table) => {
    state.ticket = table.roll(1e9);
    draw(table, { from: state.deck, to: state.hands[1] });
    const [guess, played] = table.chooseTogether([FACES, [...state.hands[1]]]);
    return { top: [guess === played ? 0 : 1] };
  };
  await expect(play({ ...PILED, step }, { strategies: ['mcts'] })).rejects.toThrow(
    /seat 1's options in chooseTogether are copied from its secrets; deal the cards in one step and ask in the next/,
  );
});

test('view and redeal are given the rules', async () => {
  const seen = new Set();
  const note = (rules) => seen.add(rules.sides);
  const game = { ...PEEK, rules: { sides: 6 }, view: (_state, _seat, rules) => note(rules) && {} };
  await play(
    { ...game, redeal: (_state, _seat, _dice, rules) => void note({ sides: -rules.sides }) },
    { set: ['sides=8'] },
  );
  expect([...seen]).toEqual([8, -8]);
});
