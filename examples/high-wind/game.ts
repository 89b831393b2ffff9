// High Wind, a card game of ours for two to four kite flyers. Every number in it is made up.
// Each round everyone secretly picks a kite from their hand. The highest takes the prize, and each earns its coins, which
// buy better kites. The most famous flyer at the end wins. The cards are in kites.csv.
import { bestOf, type Dice, deckOf, defineGame, draw, moveCard, pickOne, roll, sheet, shuffle } from 'balancelab';

const WINDS = ['north', 'south', 'west'] as const;
const PASS = 'pass';

const kites = sheet('kites.csv', {
  cost: 'number',
  lift: 'number',
  wind: ['any', ...WINDS],
  coins: 'number',
  cut: 'number',
  fame: 'number',
  starting: 'number',
  copies: 'number',
});

const DEFAULTS = { rounds: 12, hand: 3, market: 4, prize: '1d4+1', windBonus: 3, kites };
type Rules = Readonly<typeof DEFAULTS>;

function start(players: readonly { name: string }[], rules: Rules) {
  const flyers = players.map(({ name }) => {
    const [deck, hand, discard]: string[][] = [[], [], deckOf(rules.kites, 'starting')];
    return { name, fame: 0, coins: 0, deck, hand, discard };
  });
  return { round: 0, wind: 'north', prize: 0, flyers, supply: deckOf(rules.kites), market: [] as string[] };
}

function beginRound(state: ReturnType<typeof start>, dice: Dice, rules: Rules): void {
  if (state.round++ === 0) shuffle(dice, state.supply);
  for (const { deck, hand, discard } of state.flyers)
    draw(dice, { from: deck, to: hand, count: rules.hand - hand.length, reshuffle: discard });
  draw(dice, { from: state.supply, to: state.market, count: rules.market - state.market.length });
  state.wind = pickOne(dice, WINDS);
  state.prize = roll(dice, rules.prize);
}

const liftOf = (kite: string, wind: string, { kites, windBonus }: Rules): number =>
  kites[kite].lift + (kites[kite].wind === wind ? windBonus : 0);

export default defineGame({
  name: 'high-wind',
  title: 'High Wind',
  description: 'Fly a kite from your hand in secret, and buy better ones with what it earns.',
  caveat: 'High Wind is an example: all its numbers are ours.',
  seats: { min: 2, max: 4 },
  rules: DEFAULTS,
  stated: [],
  start,

  // Each flyer's cards stay their own, so an unseen one is in that flyer's deck or hand. The rest is face up.
  piles: {
    supply: 'nobody',
    'flyers.*.deck': { seenBy: 'nobody', back: 'owner' },
    'flyers.*.hand': { seenBy: 'owner', back: 'owner' },
  },

  step(state, table, rules) {
    if (state.round === 0) return void beginRound(state, table, rules);
    const { flyers, market, wind, prize } = state;
    const seats = flyers.map((_, seat) => seat);
    const flown = table.chooseTogether(
      flyers.map(({ hand }) => hand),
      'fly',
    ) as string[];
    const allCuts = flown.reduce((sum, kite) => sum + rules.kites[kite].cut, 0);
    const heights = flown.map((kite) => liftOf(kite, wind, rules) - allCuts + rules.kites[kite].cut);
    const best = Math.max(...heights);
    const highest = seats.filter((seat) => heights[seat] === best);
    for (const seat of seats) {
      const flyer = flyers[seat];
      moveCard(flown[seat], flyer.hand, flyer.discard);
      flyer.coins += rules.kites[flown[seat]].coins;
      if (highest.includes(seat)) flyer.fame += Math.floor(prize / highest.length);
      table.say?.(`${flyer.name} flies ${flown[seat]} to ${heights[seat]} in the ${wind} wind, for ${prize} fame.`);
    }

    // The first to buy moves round the table.
    for (const turn of seats) {
      const seat = (state.round + turn) % flyers.length;
      const flyer = flyers[seat];
      const affordable = market.filter((kite) => rules.kites[kite].cost <= flyer.coins);
      const kite = affordable.length === 0 ? PASS : (table.choose(seat, [PASS, ...affordable], 'buy') as string);
      if (kite === PASS) continue;
      moveCard(kite, market, flyer.discard);
      flyer.coins -= rules.kites[kite].cost;
      flyer.fame += rules.kites[kite].fame;
      table.say?.(`${flyer.name} buys ${kite}, and has ${flyer.fame} fame.`);
    }

    if (state.round < rules.rounds) return void beginRound(state, table, rules);
    const top = seats.filter((seat) => flyers.every(({ fame }) => fame <= flyers[seat].fame));
    return { top, drawn: top.length > 1 };
  },

  copy: (state) => ({
    ...state,
    flyers: state.flyers.map((f) => ({ ...f, deck: [...f.deck], hand: [...f.hand], discard: [...f.discard] })),
    supply: [...state.supply],
    market: [...state.market],
  }),
  seatMeasures: { fame: ({ flyers }, seat) => flyers[seat].fame },
  seatSeries: { fame: { standing: 'highest', of: ({ flyers }, seat) => flyers[seat].fame } },
  clock: { noun: ['round', 'rounds'], of: ({ round }) => Math.max(0, round - 1) },

  strategies: {
    // Flies high for a big prize, earns on a small one, and buys the dearest kite that it can.
    thrifty({ flyers, wind, prize }, options, me, { rules }) {
      const offered = options as readonly string[];
      if (offered[0] === PASS) return bestOf(offered, (kite) => rules.kites[kite]?.cost ?? 0);
      const needsCoins = prize <= 3 && flyers[me.seat].coins < 6;
      return bestOf(offered, (kite) =>
        needsCoins ? rules.kites[kite].coins : liftOf(kite, wind, rules) + rules.kites[kite].cut,
      );
    },
  },
});
