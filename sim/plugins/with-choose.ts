import type { AnyStrategy } from '../api/contract.js';
import { enter, leave, OURS } from './heartbeat.js';

/** The strategy with another `choose`, and the same change made to those who play its inner games. */
export function withChoose(
  strategy: AnyStrategy,
  changeInner: (inner: AnyStrategy) => AnyStrategy,
  choose: AnyStrategy['choose'],
): AnyStrategy {
  const inner = Object.entries(strategy.within ?? {}).map(([mode, each]) => [mode, changeInner(each as AnyStrategy)]);
  return { looksAhead: strategy.looksAhead, choose, within: Object.fromEntries(inner) } satisfies Record<
    keyof AnyStrategy,
    unknown
  >;
}

/** One of our strategies in a designer's game: the time that it takes to think is not held against the game. */
export function offTheClock(strategy: AnyStrategy): AnyStrategy {
  return withChoose(strategy, offTheClock, (state, options, me) => {
    const outer = enter(OURS);
    try {
      return strategy.choose(state, options, me);
    } finally {
      leave(outer);
    }
  });
}
