// Small games whose options have known worths. Each is the text of a file, as the command line takes it.

/** Two of three chests are offered, and the one that is opened wins with its chance. `keen` takes the better. */
export const CHESTS = `export default {
  seats: 1,
  rules: { chance: { gold: 7, silver: 5, tin: 1 } },
  start: () => ({ left: -1, opened: '' }),
  step(state, table, { chance }) {
    state.left = table.roll(3) - 1;
    state.opened = table.choose(0, Object.keys(chance).filter((_, place) => place !== state.left), 'open');
    return { top: table.roll(10) <= chance[state.opened] ? [0] : [] };
  },
  copy: (state) => ({ ...state }),
  key: () => 0,
  seatMeasures: {
    rich: { flag: true, of: ({ opened }) => opened === 'gold' },
    unlucky: ({ opened, left }) => (opened === 'gold' ? undefined : left),
  },
  strategies: {
    keen: (_state, options, _me, { rules }) => options.toSorted((a, b) => rules.chance[b] - rules.chance[a])[0],
    stubborn: ({ left }) => (left === 0 ? 'silver' : 'gold'),
    picky: { parameters: { least: { default: 0, min: 0, max: 10 } },
      choose: (_state, options, _me, { rules, parameters }) => options.findLast((chest) => rules.chance[chest] >= parameters.least) ?? options[0] },
  },
};`;

/** Under `keen`: gold is missed beside silver by 2 in 10 and beside tin by 6, and silver beside tin by 4. */
export const CHEST_WORTHS = { gold: 0.8 / 3, silver: 0.4 / 3, tin: 0 };

const PLAIN = Array.from({ length: 12 }, (_, place) => [
  `Card ${place + 1}`,
  { cost: 1 + (place % 4), shown: 2 + (place % 4), points: 2 + (place % 4) },
]);

const PLANTED = {
  Bargain: { cost: 1, shown: 5, points: 5 },
  Dud: { cost: 3, shown: 0, points: 0 },
  Lure: { cost: 2, shown: 4, points: 0 },
  Flint: { cost: 2, shown: 4, points: 3 },
  Steel: { cost: 3, shown: 5, points: 4 },
};

/**
 * In each round a side may buy one of three cards, for its points less its cost. The plain cards all net 1. A bargain nets
 * 4, a lure looks good and loses 2, and flint with steel is worth 6 more. `buyer` goes by what the cards show.
 */
export const market = ({ planted = true, seats = 2 } = {}) => `import { bestOf, shuffle } from 'balancelab';
export default {
  seats: ${seats},
  rules: { fire: 6, cards: ${JSON.stringify({ ...Object.fromEntries(PLAIN), ...(planted && PLANTED) })} },
  start: (players) => ({ owned: players.map(() => []) }),
  step({ owned }, table, { cards, fire }) {
    const names = Object.keys(cards);
    const totals = owned.map((own, seat) => {
      for (let round = 0; round < 5; round++) {
        const card = table.choose(seat, [...shuffle(table, [...names], 3).slice(0, 3), 'pass'], 'buy');
        if (card !== 'pass') own.push(card);
      }
      const points = own.reduce((sum, card) => sum + cards[card].points - cards[card].cost, 0);
      return points + (own.includes('Flint') && own.includes('Steel') ? fire : 0) + table.roll(6);
    });
    const top = [...totals.keys()].filter((seat) => totals[seat] === Math.max(...totals));
    return { top, drawn: top.length > 1 };
  },
  strategies: {
    buyer: (_state, options, _me, { rules }) => bestOf(options, (card) => (card === 'pass' ? 0 : rules.cards[card].shown - rules.cards[card].cost)),
  },
};`;

/** The road wins 8 times in 10 by the bridge and never without it. The river wins 7 times in 10. */
export const CROSSING = `export default {
  seats: 1,
  start: () => ({ way: 'none' }),
  step(state, table) {
    state.way = table.choose(0, ['road', 'river']);
    const chance = state.way === 'river' ? 7 : table.choose(0, ['bridge', 'ford']) === 'bridge' ? 8 : 0;
    return { top: table.roll(10) <= chance ? [0] : [] };
  },
  copy: (state) => ({ ...state }),
  key: () => 0,
};`;

/** Whoever charges gives seat 0 two more chances in ten, and only seat 0 can ambush, which adds one. */
export const SPLIT = `export default {
  start: () => ({}),
  step(_state, table) {
    const charges = [0, 1].filter((seat) => table.choose(seat, ['charge', 'wait']) === 'charge').length;
    const chance = 1 + 2 * charges + +(table.choose(0, ['ambush', 'wait']) === 'ambush');
    return { top: [table.roll(10) <= chance ? 0 : 1] };
  },
  copy: () => ({}),
  key: () => 0,
  seatMeasures: { never: { flag: true, of: () => false } },
  strategies: { eager: (_state, options) => options[0] },
};`;
