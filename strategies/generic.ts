import type { AnyStrategyDefinition, StrategyDefinition } from '../sim/api/definition.js';
import { pickOne } from '../sim/api/dice.js';
import { whyNoPerfectPlay } from '../sim/solver/solvable.js';
import { mcts } from './mcts.js';

export const optimal: AnyStrategyDefinition = {
  description: 'Perfect play against a perfect opponent, from the solver. It makes the most of wins less losses.',
  looksAhead: true,
  fault: whyNoPerfectPlay,
  create: () => ({ looksAhead: true, choose: (_state, options, me) => me.perfectChoice(options) }),
};

export const random: StrategyDefinition<unknown, unknown, unknown> = {
  description: 'Picks evenly among the options at every decision.',
  create: () => ({ choose: (_state, options, me) => pickOne(me.dice, options) }),
};

/** Strategies that know nothing of any one game, and so are offered in all that they find no fault with. */
export const GENERIC_STRATEGIES: Readonly<Record<string, AnyStrategyDefinition>> = { random, mcts, optimal };
