import type { AnyStrategyDefinition } from '../sim/engine/definition.js';
import { whyUnsolvable } from '../sim/engine/solver/solvable.js';

export const optimal: AnyStrategyDefinition = {
  description: 'Perfect play against a perfect opponent, from the solver. It makes the most of wins less losses.',
  fault: whyUnsolvable,
  create: () => ({ looksAhead: true, choose: (_state, options, me) => me.perfectChoice(options) }),
};
