import type { AnyStrategyDefinition, StrategyDefinition } from '../sim/api/definition.js';
import { pickOne } from '../sim/api/dice.js';
import { RunError } from '../sim/base/errors.js';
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

export const LEARNED = 'learned';

/** What a plan keeps a network under, once it has trained it. */
export const learnedName = (effort: number): string => `${LEARNED}:${effort}`;

export const EFFORT = { description: 'Times the usual practice.', default: 1, min: 0.001, max: 1000, whole: false };

/** It stands in until a plan has the network: see `sim/plan/learned.ts`. */
export const learned: AnyStrategyDefinition = {
  description:
    'Learns the game from its rules when first used, as "sim train" does. learned:4 practises four times as long.',
  parameters: { effort: EFFORT },
  isLearned: true,
  create() {
    throw new RunError('learned has not been trained for this plan');
  },
};

/** Strategies that know nothing of any one game, and so are offered in all that they find no fault with. */
export const GENERIC_STRATEGIES: Readonly<Record<string, AnyStrategyDefinition>> = { random, mcts, optimal, learned };
