import type { AnyStrategyDefinition } from '../sim/engine/definition.js';
import { random } from './random.js';

/** Strategies that know nothing of any one game, and so are offered in all. */
export const GENERIC_STRATEGIES: Readonly<Record<string, AnyStrategyDefinition>> = { random };
