import type { StrategyDefinition } from '../sim/engine/definition.js';
import { pickOne } from '../sim/engine/draw.js';

export const random: StrategyDefinition<unknown, unknown, unknown> = {
  description: 'Picks evenly among the options at every decision.',
  create: () => ({ choose: (_state, options, me) => pickOne(me.dice, options) }),
};
