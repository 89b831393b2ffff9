// Kuhn poker (Harold Kuhn, 1950): three cards, one each, an ante of a chip, and at most one bet of another.
// A hand ends in a roll that turns chips into a chance of winning, so a score is 50% plus 25 points for each chip won.
import { deepCopy, defineGame, pickOne } from 'balancelab';

const CARDS = [1, 2, 3];
const [JACK, QUEEN] = CARDS;

/** By the betting so far, where the hand is over: the chips that seat 0 wins by a fold, or that a showdown is for. */
const FOLDS: Readonly<Record<string, number>> = { 'bet fold': 1, 'check bet fold': -1 };
const SHOWDOWNS: Readonly<Record<string, number>> = { 'check check': 1, 'bet call': 2, 'check bet call': 2 };

const otherThan = (card: number): number[] => CARDS.filter((each) => each !== card);

export default defineGame({
  description: 'The smallest poker, in which bluffing pays.',
  noun: ['hand', 'hands'],
  actions: ['check', 'bet', 'fold', 'call'],
  start: () => ({ cards: [0, 0], betting: [] as string[] }),

  step(state, table) {
    const { cards, betting } = state;
    if (cards[0] === 0) {
      cards[0] = pickOne(table, CARDS);
      cards[1] = pickOne(table, otherThan(cards[0]));
    }
    betting.push(table.choose(betting.length % 2, betting.includes('bet') ? ['fold', 'call'] : ['check', 'bet']));
    const told = betting.join(' ');
    const chips = FOLDS[told] ?? SHOWDOWNS[told] * Math.sign(cards[0] - cards[1]);
    if (!Number.isNaN(chips)) return { top: [table.roll(4) <= 2 + chips ? 0 : 1] };
  },

  view: ({ cards, betting }, seat) => ({ card: cards[seat], betting }),
  redeal({ cards }, seat, dice) {
    if (cards[seat] !== 0) cards[1 - seat] = pickOne(dice, otherThan(cards[seat]));
  },

  copy: deepCopy,
  key: ({ cards, betting }) =>
    betting.reduce((key, move) => 3 * key + (move === 'bet' ? 2 : 1), 0) * 16 + cards[0] * 4 + cards[1],

  strategies: {
    // Kuhn's solution, in the form in which the first player never opens the betting.
    equilibrium({ card, betting }, [passive, bold], me) {
      if (betting.length === 0) return passive;
      const mixesWith = betting.includes('bet') ? QUEEN : JACK;
      if (card === mixesWith) return me.dice.roll(3) === 1 ? bold : passive;
      return card > QUEEN ? bold : passive;
    },
  },
});
