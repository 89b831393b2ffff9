import { lookingAhead } from '../../sim/engine/look-ahead.js';
import { gameLoop } from '../../sim/engine/play.js';
import { SeededTable } from '../../sim/engine/seeded-table.js';
import { PerfectPlay } from '../../sim/solver/perfect-play.js';
import { Solution } from '../../sim/solver/solution.js';
import { seatingOf } from '../../sim/solver/solvable.js';

const OPTIONS = ['roll', 'hold'];

export const pig = (goal) => ({
  start: () => ({ scores: [0, 0], turn: 0, pot: 0 }),
  step(state, table) {
    if (table.choose(state.turn, OPTIONS) === 'roll') {
      const die = table.roll(6);
      state.pot = die === 1 ? 0 : state.pot + die;
      if (state.scores[state.turn] + state.pot >= goal) return { top: [state.turn] };
      if (die !== 1) return undefined;
    }
    state.scores[state.turn] += state.pot;
    state.pot = 0;
    state.turn = 1 - state.turn;
    return undefined;
  },
  copy: ({ scores, turn, pot }) => ({ scores: [scores[0], scores[1]], turn, pot }),
  key: ({ scores, turn, pot }) => ((scores[0] * goal + scores[1]) * goal + pot) * 2 + turn,
});

export const holdAt = (pot) => ({ choose: (state) => (state.pot < pot ? 'roll' : 'hold') });

/** A game whose whole state is one number, `n`, which is also its key. */
export const counter = (step, n = 0) => ({
  start: () => ({ n }),
  step,
  copy: (state) => ({ ...state }),
  key: ({ n }) => n,
});

const plainSides = (seats) => Array.from({ length: seats }, () => ({ name: 'Player', members: [{ name: 'Player' }] }));

export function solutionOf(game, { seats = 2, sides = plainSides(seats), strategies = {}, charted = false } = {}) {
  const named = new Map(Object.entries(strategies));
  return new Solution(game, seatingOf(game, sides), { strategies: sides.map(() => named), charted });
}

/** The share of seeded games that seat 0 wins. */
export function winRate(plainGame, players, games, stepLimit = 1000) {
  const { game, strategies } = lookingAhead(
    { game: plainGame, strategies: players },
    stepLimit,
    new PerfectPlay(plainGame),
  );
  const sides = plainSides(players.length);
  const table = new SeededTable(1, players.length, stepLimit);
  const playOut = gameLoop(game, table, stepLimit);
  let wins = 0;
  for (let number = 0; number < games; number++) {
    const state = game.start(sides);
    table.begin(number, state, strategies);
    const outcome = playOut(state);
    wins += +(outcome !== undefined && !outcome.drawn && outcome.top[0] === 0);
  }
  return wins / games;
}

/** Four standard errors of a rate, at the most. */
export const noise = (games) => 2 / Math.sqrt(games);
