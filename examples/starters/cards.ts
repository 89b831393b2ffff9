// A small card game, to change into your own. Its cards are the rows of a spreadsheet, and all its numbers are made up.
import { bestOf, deckOf, deepCopy, defineGame, draw, moveCard, sheet, shuffle } from 'balancelab';

export default defineGame({
  description: 'Two wizards cast spells from one deck until one falls.',

  // The numbers that --set and --rules can change. Add a row to the sheet, and the card is in the game.
  rules: {
    health: 25,
    hand: 3,
    mana: 2,
    cards: sheet('cards.csv', { cost: 'number', damage: 'number', shield: 'number', draw: 'number', copies: 'number' }),
  },

  start: (players, rules) => ({
    wizards: players.map(({ name }) => ({ name, health: rules.health, shield: 0, mana: 0, hand: [] as string[] })),
    deck: deckOf(rules.cards),
    discard: [] as string[],
    turns: 0,
  }),

  // Who sees which cards, with * for each seat. Bots are shown null for a card that they cannot see.
  piles: { deck: 'nobody', 'wizards.*.hand': 'owner', discard: 'everyone' },

  // One turn: gain mana, draw a card, and cast what you like. Unspent mana is kept.
  step(state, table, rules) {
    const { wizards, deck, discard } = state;
    if (state.turns === 0) {
      shuffle(table, deck);
      for (const { hand } of wizards) draw(table, { from: deck, to: hand, count: rules.hand });
    }
    const seat = state.turns++ % 2;
    const [wizard, rival] = [wizards[seat], wizards[1 - seat]];
    wizard.mana += rules.mana;
    draw(table, { from: deck, to: wizard.hand, reshuffle: discard });
    while (rival.health > 0) {
      const castable = wizard.hand.filter((card) => rules.cards[card].cost <= wizard.mana);
      const card = table.choose(seat, ['pass', ...castable], 'cast') as string;
      if (card === 'pass') return;
      const { cost, damage, shield, draw: count } = rules.cards[card];
      wizard.mana -= cost;
      wizard.shield += shield;
      rival.health -= Math.max(0, damage - rival.shield);
      rival.shield = Math.max(0, rival.shield - damage);
      draw(table, { from: deck, to: wizard.hand, count, reshuffle: discard });
      moveCard(card, wizard.hand, discard);
      table.count?.('damage', card, { seat, amount: damage });
      table.say?.(`${wizard.name} casts ${card}. ${rival.name} has ${rival.health} health.`);
    }
    return { top: [seat] };
  },

  measures: { turns: (state) => state.turns },
  length: 'turns',

  // Followed as the game goes. The standing says who is ahead.
  seatSeries: { health: { standing: 'highest', of: ({ wizards }, seat) => wizards[seat].health } },
  clock: { noun: ['turn', 'turns'] },

  // Ways to play. The first is the default, and `random` is always there. `copy` unlocks mcts.
  strategies: {
    // Casts whatever does most for its mana.
    thrifty: (_view, options, _me, { rules }) =>
      bestOf(options, (option) => {
        const card = rules.cards[option as string];
        return card === undefined ? 0 : (card.damage + card.shield + card.draw) / Math.max(card.cost, 0.5);
      }),
  },
  copy: deepCopy,
});
