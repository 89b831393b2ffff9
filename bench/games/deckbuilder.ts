// A deckbuilder written as a designer would, with no thought for speed: cards are text, and lists are spread and
// filtered. Its state holds about 250 values. Every number in it is ours.
import { type Dice, deepCopy, defineGame, pickOne, shuffle } from 'balancelab';

interface Card {
  name: string;
  cost: number;
  coins: number;
  attack: number;
  draw: number;
  copies: number;
}

const card = (name: string, cost: number, coins: number, attack: number, draw = 0, copies = 10): Card => ({
  name,
  cost,
  coins,
  attack,
  draw,
  copies,
});

const CARDS = [
  card('Deckhand', 0, 1, 0, 0, 0),
  card('Slingshot', 0, 0, 1, 0, 0),
  ...[1, 2, 3, 4].flatMap((rank) => [
    card(`Merchant of rank ${rank}`, 1 + rank, 1 + rank, 0),
    card(`Raider of rank ${rank}`, 1 + rank, 0, 1 + rank),
    card(`Navigator of rank ${rank}`, 2 + rank, 1, rank, 1),
    card(`Privateer of rank ${rank}`, 2 * rank, rank, rank),
    card(`Lookout of rank ${rank}`, rank, 0, rank - 1, 1),
  ]),
];

interface Captain {
  name: string;
  hull: number;
  deck: string[];
  hand: string[];
  discard: string[];
}

function draw(captain: Captain, count: number, dice: Dice): string[] {
  const drawn: string[] = [];
  while (drawn.length < count && captain.deck.length + captain.discard.length > 0) {
    if (captain.deck.length === 0) [captain.deck, captain.discard] = [shuffle(dice, [...captain.discard]), []];
    drawn.push(captain.deck.pop() as string);
  }
  return drawn;
}

const named = (cards: readonly Readonly<Card>[], name: string): Card =>
  cards.find((each) => each.name === name) as Card;

export default defineGame({
  rules: { hull: 50, hand: 5, market: 5, stormDie: 20, cards: CARDS },

  start: (players, { hull, cards }) => ({
    captains: players.map(
      (player): Captain => ({
        ...player,
        hull,
        deck: [],
        hand: [],
        discard: [...Array(8).fill('Deckhand'), 'Slingshot', 'Slingshot'],
      }),
    ),
    supply: cards.flatMap(({ name, copies }): string[] => Array(copies).fill(name)),
    market: [] as string[],
    coins: 0,
    turn: 0,
  }),

  step(state, table, rules) {
    const seat = state.turn++ % 2;
    const [captain, rival] = [state.captains[seat], state.captains[1 - seat]];
    if (state.turn === 1) shuffle(table, state.supply);
    captain.hand = draw(captain, rules.hand, table);
    const extra = captain.hand.reduce((sum, name) => sum + named(rules.cards, name).draw, 0);
    captain.hand = [...captain.hand, ...draw(captain, extra, table)];

    const played = captain.hand.map((name) => named(rules.cards, name));
    state.coins = played.reduce((sum, { coins }) => sum + coins, 0);
    rival.hull -= played.reduce((sum, { attack }) => sum + attack, 0);
    if (rival.hull <= 0) return { top: [seat] };

    for (;;) {
      state.market = [...state.market, ...state.supply.splice(0, rules.market - state.market.length)];
      const affordable = state.market.filter((name) => named(rules.cards, name).cost <= state.coins);
      const choice = table.choose(seat, [...affordable, 'pass']);
      if (choice === 'pass') break;
      state.market.splice(state.market.indexOf(choice), 1);
      state.coins -= named(rules.cards, choice).cost;
      captain.discard.push(choice);
    }
    if (table.roll(rules.stormDie) === 1) captain.hull = Math.max(1, captain.hull - pickOne(table, [1, 2, 4]));
    [captain.discard, captain.hand] = [[...captain.discard, ...captain.hand], []];
  },

  copy: deepCopy,
  measures: { turns: (state) => state.turn },
  seatMeasures: { cards: ({ captains }, seat) => captains[seat].deck.length + captains[seat].discard.length },

  strategies: {
    dearest(_state, options, _me, { rules }) {
      const cost = (option: unknown): number => (option === 'pass' ? -1 : named(rules.cards, `${option}`).cost);
      return [...options].sort((a, b) => cost(b) - cost(a))[0];
    },
  },
});
