import type { AnyStrategyDefinition } from '../sim/engine/definition.js';
import { mcts } from './mcts.js';
import { optimal } from './optimal.js';
import { random } from './random.js';

/** Strategies that know nothing of any one game, and so are offered in all that they find no fault with. */
export const GENERIC_STRATEGIES: Readonly<Record<string, AnyStrategyDefinition>> = { random, mcts, optimal };
