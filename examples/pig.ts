// Pig, the folk dice game. Roll as often as you dare: a 1 loses the turn's points, and holding banks them.
import { defineGame } from 'balancelab';

const MOVES = ['roll', 'hold'] as const;
/** Holding nothing would only pass the turn, and two players could do that for ever. */
const MUST_ROLL = ['roll'] as const;

export default defineGame({
  description: 'The first to 100 with one die.',
  rules: { goal: 100 },
  actions: MOVES,

  start: () => ({ scores: [0, 0], turn: 0, pot: 0, turns: 1 }),

  step(state, table, { goal }) {
    const { turn, scores } = state;
    if (table.choose(turn, state.pot === 0 ? MUST_ROLL : MOVES) === 'roll') {
      const die = table.roll(6);
      state.pot = die === 1 ? 0 : state.pot + die;
      table.say?.(die === 1 ? `Seat ${turn} loses the pot.` : `Seat ${turn} has ${state.pot} in the pot.`);
      if (die !== 1 && scores[turn] + state.pot < goal) return;
    }
    scores[turn] += state.pot;
    if (state.pot > 0) table.say?.(`Seat ${turn} banks it: ${scores.join(' to ')}.`);
    if (scores[turn] >= goal) return { top: [turn] };
    state.pot = 0;
    state.turn = 1 - turn;
    state.turns++;
  },

  copy: ({ scores, turn, pot, turns }) => ({ scores: [scores[0], scores[1]], turn, pot, turns }),
  // The count of turns has no bearing on who wins, so it is left out.
  key: ({ scores, turn, pot }, { goal }) => ((scores[0] * goal + scores[1]) * goal + pot) * 2 + turn,
  chart: {
    rows: 'Your score',
    columns: 'The pot',
    place: ({ scores, pot }, seat) =>
      scores[1 - seat] === 0 ? { page: 'The other has 0', row: scores[seat], column: pot } : undefined,
  },

  measures: { turns: (state) => state.turns },
  seatMeasures: { points: (state, seat) => state.scores[seat] },
  length: 'turns',
  comeback: {
    after: 'trailing by 30 banked points (our threshold)',
    behind: ({ scores }, seat) => scores[1 - seat] - scores[seat] >= 30,
  },

  strategies: {
    hold: {
      description: 'Holds once the pot reaches a target: hold:25.',
      parameters: { at: { default: 20, min: 1, max: 1000 } },
      choose: ({ pot }, _options, _me, { parameters }) => (pot < parameters.at ? 'roll' : 'hold'),
    },
  },
});
