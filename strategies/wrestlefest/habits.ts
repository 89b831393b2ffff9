import { pickOne, type StrategyDefinition } from '../../sim/api/index.js';
import type { Bout, Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Royale, RoyaleAction } from '../../sim/games/wrestlefest/royale.js';
import type { Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';

/** The one attack that a wrestler of habit uses. These strategies are yardsticks, so their meanings never change. */
type Habit = 'normal' | 'ropes' | 'aerial';

export function boutHabit(attack: Habit): StrategyDefinition<Rules, Bout, Move> {
  return {
    description: `Always the ${attack} attack; on a grounded defender, the finish that is harder to escape.`,
    create({ rules, mode }) {
      const tables = new Tables(rules);
      const holdsOnly = mode === 'eliminator';
      return {
        choose({ defenderDown, defender: { hits } }) {
          if (!defenderDown) return attack;
          return holdsOnly || tables.need('submission', hits) > tables.need('pin', hits) ? 'submission' : 'pin';
        },
      };
    },
  };
}

export function royaleHabit(attack: Habit): StrategyDefinition<Rules, Royale, RoyaleAction> {
  return {
    description: `Always the ${attack} attack, on a random target.`,
    create: () => ({
      choose: (_royale, options, me) => (typeof options[0] === 'string' ? attack : pickOne(me.dice, options)),
    }),
  };
}
