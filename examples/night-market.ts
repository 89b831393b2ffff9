// Night Market, a game of ours for three to five traders. Every number in it is made up.
// Each night a crowd gathers at three pitches, and the traders secretly pick one each. The richest at the end wins.
import { defineGame, pickOne, range, type Seat, type Table } from 'balancelab';

const PITCHES = ['alley', 'bridge', 'square'] as const;
type Pitch = (typeof PITCHES)[number];

/** The seats with the highest value. */
function best(seats: readonly Seat[], valueFor: (seat: Seat) => number): Seat[] {
  const values = seats.map(valueFor);
  const highest = Math.max(...values);
  return seats.filter((_, place) => values[place] === highest);
}

export default defineGame({
  title: 'Night Market',
  description: 'Pick a pitch in secret, and shout down whoever picked it too.',
  caveat: 'Night Market is an example: all its numbers are ours.',
  seats: { min: 3, max: 5, default: 4 },
  rules: {
    nights: 6,
    crowdDice: { alley: 1, bridge: 2, square: 3 },
    rent: { alley: 0, bridge: 2, square: 3 },
    coinsPerWare: 1,
  },
  stated: [],
  variants: { 'high-rents': { rent: { bridge: 3, square: 5 } } },
  // Patter wins a shared pitch, wares add to each sale, and thrift takes a coin off the rent.
  builds: { stats: { patter: [0, 3], wares: [0, 3], thrift: [0, 3] }, points: 3 },
  actions: PITCHES,

  start: (traders) => ({
    traders,
    night: 0,
    crowds: { alley: 0, bridge: 0, square: 0 },
    coins: traders.map(() => 0),
    squabbles: 0,
  }),

  step(market, table: Table<Pitch>, rules) {
    const { traders, crowds, coins } = market;
    const seats = range(traders.length);
    market.night++;
    for (const pitch of PITCHES) crowds[pitch] = table.sum(rules.crowdDice[pitch], 6);
    table.say?.(`Night ${market.night}: ${PITCHES.map((pitch) => `${crowds[pitch]} at the ${pitch}`).join(', ')}.`);

    const picks = table.chooseTogether(seats.map(() => PITCHES));
    for (const pitch of PITCHES) {
      const here = seats.filter((seat) => picks[seat] === pitch);
      for (const seat of here) coins[seat] -= Math.max(0, rules.rent[pitch] - traders[seat].thrift);
      if (here.length > 1) market.squabbles++;
      const sellers = here.length > 1 ? best(here, (seat) => table.roll(6) + traders[seat].patter) : here;
      for (const seat of sellers) {
        coins[seat] += Math.floor(crowds[pitch] / sellers.length) + traders[seat].wares * rules.coinsPerWare;
        table.say?.(`${traders[seat].name} sells at the ${pitch}, and now has ${coins[seat]}.`);
      }
    }

    if (market.night < rules.nights) return;
    const top = best(seats, (seat) => coins[seat]);
    return { top, drawn: top.length > 1 };
  },

  copy: (market) => ({ ...market, crowds: { ...market.crowds }, coins: [...market.coins] }),

  measures: { squabbles: { label: 'Shared pitches', of: (market) => market.squabbles } },
  seatMeasures: { coins: (market, seat) => market.coins[seat] },

  strategies: {
    mingler: {
      description: 'Follows a random customer, so bigger crowds draw it more often.',
      choose({ crowds }, options, me) {
        let customer = me.dice.roll(crowds.alley + crowds.bridge + crowds.square);
        for (const pitch of options) {
          customer -= crowds[pitch];
          if (customer <= 0) return pitch;
        }
        return pickOne(me.dice, options);
      },
    },
    greedy: {
      description: 'Always goes to the biggest crowd.',
      choose: ({ crowds }, options) => options.reduce((most, pitch) => (crowds[pitch] > crowds[most] ? pitch : most)),
    },
  },
});
