// Every move plays the game again from its start. Search is slow, so what it chose is remembered from move to move.
import { LRUCache } from 'lru-cache/raw';
import type { AnyStrategy } from '../../api/contract.js';
import type { SeededDice } from '../../engine/seeded-dice.js';

interface Thought {
  readonly place: number;
  /** Puts the seat's own dice where the thinking left them, so that its later choices are the same too. */
  readonly restore: (dice: SeededDice) => void;
}

const thoughts = new LRUCache<string, Thought>({ max: 20_000 });

/**
 * One seat's strategy in one game. `history` must tell apart all that could lead to another decision: the line-up, and
 * the choices made so far.
 */
export function remembering(strategy: AnyStrategy, history: () => string): AnyStrategy {
  if (!strategy.looksAhead) return strategy;
  let decisions = 0;
  return {
    looksAhead: true,
    choose(state, options, me) {
      const key = `${history()} ${me.seat} ${decisions++}`;
      const dice = me.dice as SeededDice;
      const earlier = thoughts.get(key);
      if (earlier !== undefined) {
        earlier.restore(dice);
        return options[earlier.place];
      }
      const choice = strategy.choose(state, options, me);
      if (options.includes(choice)) thoughts.set(key, { place: options.indexOf(choice), restore: dice.bookmark() });
      return choice;
    },
  };
}
