// A small duel, to change into your own game. Only `start` and `step` are needed: each other part unlocks something.
import { defineGame } from 'balancelab';

export default defineGame({
  description: 'Two duellists trade blows until one falls.',
  seats: 2,

  // The numbers that --set and --rules can change. These are made up.
  rules: {
    health: 20,
    secondPlayerBonus: 0,
    aimBonus: 1,
    jab: { needs: 5, damage: 2 },
    swing: { needs: 8, damage: 5 },
  },

  // How players can differ. Each legal build is an entrant.
  builds: { stats: { aim: [0, 2], might: [0, 2] }, points: 2 },

  // The state before any dice: an object that `step` changes.
  start: (players, rules) => ({
    players,
    health: [rules.health, rules.health + rules.secondPlayerBonus],
    turn: 0,
    blows: 0,
  }),

  // One turn. All dice and all decisions go through the table. Return the outcome once there is one.
  step(state, table, rules) {
    const { turn } = state;
    const other = 1 - turn;
    const { name, aim, might } = state.players[turn];
    const move = table.choose(turn, ['jab', 'swing']);
    const { needs, damage } = rules[move];
    const hit = table.atLeast(1, 10, needs - aim * rules.aimBonus);
    if (hit) state.health[other] -= damage + might;
    state.blows++;
    table.say?.(`${name} ${hit ? 'lands' : 'misses'} a ${move}. Health: ${state.health.join(' to ')}.`);
    if (state.health[other] <= 0) return { top: [turn] };
    state.turn = other;
  },

  // What reports and SQL show besides who won.
  actions: ['jab', 'swing'],
  measures: { blows: (state) => state.blows },
  length: 'blows',

  // Ways to play. The first is the default, and `random` is always there.
  strategies: {
    finisher: (state, _options, me, { rules }) => {
      const jabWouldDo = state.health[1 - me.seat] <= rules.jab.damage + state.players[me.seat].might;
      return jabWouldDo ? 'jab' : 'swing';
    },
    jabber: () => 'jab',
  },

  // `copy` unlocks the strategy mcts. With `key`, a number for each position, you also get optimal and "sim solve".
  copy: (state) => ({ ...state, health: [...state.health] }),
  key: ({ health, turn }, rules) => (health[1] * (rules.health + 1) + health[0]) * 2 + turn,
});
