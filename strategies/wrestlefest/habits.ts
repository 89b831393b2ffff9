import { outOfLine, pickOne, type StrategyDefinition } from '../../sim/api/index.js';
import { type Bout, type BoutKind, FORMATS, type Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Royale, RoyaleAction } from '../../sim/games/wrestlefest/royale.js';
import type { Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';

/** The one attack that a wrestler of habit uses. These strategies are yardsticks, so their meanings never change. */
type Habit = 'normal' | 'ropes' | 'aerial';

/** Where some moves are not offered: any finish before an attack, and his own attack before another. */
const nearestTo = outOfLine((wanted: Move, attack: Habit, options: readonly Move[]): Move => {
  const favourites: readonly Move[] = [wanted, 'pin', 'submission', attack];
  return favourites.find((move) => options.includes(move)) ?? options[0];
});

export function boutHabit(attack: Habit): StrategyDefinition<Rules, Bout, Move> {
  return {
    description: `Always the ${attack} attack; on a grounded defender, the finish that is harder to escape.`,
    create({ rules, mode }) {
      const tables = new Tables(rules);
      const holdsOnly = mode === 'eliminator';
      const { moves, finishers } = FORMATS[mode as BoutKind];
      const [standing, grounded] = [moves.length, moves.length + finishers.length];
      return {
        choose({ defenderDown, defender: { hits } }, options) {
          if (!defenderDown) return options.length === standing ? attack : nearestTo(attack, attack, options);
          const finisher =
            holdsOnly || tables.need('submission', hits) > tables.need('pin', hits) ? 'submission' : 'pin';
          return options.length === grounded ? finisher : nearestTo(finisher, attack, options);
        },
      };
    },
  };
}

export function royaleHabit(attack: Habit): StrategyDefinition<Rules, Royale, RoyaleAction> {
  return {
    description: `Always the ${attack} attack, on a random target.`,
    create: () => ({
      choose: (_royale, options, me) => {
        if (typeof options[0] !== 'string') return pickOne(me.dice, options);
        return options.includes(attack) ? attack : options[0];
      },
    }),
  };
}
