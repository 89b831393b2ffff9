// What stands between a strategy and a guarded game.
import { distance } from 'fastest-levenshtein';
import type { AnyStrategy } from '../api/contract.js';
import { ForbiddenWrite, illegalChoice, RunError } from '../base/errors.js';
import { watched } from './blame.js';
import { code } from './checks.js';
import { enter, leave, OURS } from './heartbeat.js';
import type { Bundle } from './plugin.js';
import { Snapshot } from './snapshot.js';

/** A game or a strategy, and the same without its guards if it has any. */
export type Guarded<T> = T & { readonly bare?: T };

/** The strategy with another `choose`, and a change made to those who play its inner games. */
function withChoose(
  strategy: Guarded<AnyStrategy>,
  changeInner: (inner: AnyStrategy) => AnyStrategy,
  choose: AnyStrategy['choose'],
): Guarded<AnyStrategy> {
  const { looksAhead, within = {}, bare = strategy } = strategy;
  const inner = Object.entries(within).map(([mode, each]) => [mode, changeInner(each as AnyStrategy)]);
  return { looksAhead, choose, within: Object.fromEntries(inner), bare } satisfies Record<
    keyof Guarded<AnyStrategy>,
    unknown
  >;
}

function wrote(part: string): never {
  throw new ForbiddenWrite(`the strategy wrote to ${part}, which it may only read`);
}

/** A designer's strategy that fails if it picks no option, or leaves the state or the options other than it found them. */
export function guard(bundle: Bundle, strategy: AnyStrategy): Guarded<AnyStrategy> {
  code(strategy?.choose, [bundle.file, 'create()', 'choose']);
  const [before, offered] = [new Snapshot(), new Snapshot()];
  const choose = watched<Parameters<AnyStrategy['choose']>, unknown>(bundle, (state, options, me) => {
    before.clear().add(state);
    offered.clear().add(options);
    const choice = strategy.choose(state, options, me);
    if (!offered.intact()) wrote('its options');
    if (!before.intact()) wrote('the state');
    if (!options.includes(choice)) throw illegalChoice(me.seat, choice, options);
    return choice;
  });
  return { ...withChoose(strategy, (inner) => guard(bundle, inner), choose), bare: strategy };
}

/** One of our strategies in a designer's game: the time that it takes to think is not held against the game. */
export function offTheClock(strategy: AnyStrategy): Guarded<AnyStrategy> {
  return withChoose(strategy, offTheClock, (state, options, me) => {
    const outer = enter(OURS);
    try {
      return strategy.choose(state, options, me);
    } finally {
      leave(outer);
    }
  });
}

const SHORTEST_WORD = 3;
const MOST_WORDS_KEPT = 10_000;

/** Whether two words differ only in case, by one letter or by two swapped. `take1` and `take2` are a series. */
function looksLike(action: string, option: string): boolean {
  const [one, other] = [action.toLowerCase(), option.toLowerCase()];
  if (one === other) return true;
  if (Math.min(one.length, other.length) < SHORTEST_WORD) return false;
  if (one.replace(/\d/g, '') === other.replace(/\d/g, '')) return false;
  const gap = distance(one, other);
  return gap === 1 || (gap === 2 && [...one].sort().join() === [...other].sort().join());
}

/** An option that is not in a game's `actions` is not counted, which may be meant. One that is nearly in them is a slip. */
export function checkingSpelling(strategy: AnyStrategy, actions: readonly string[]): Guarded<AnyStrategy> {
  const lookalikes = new Map<string, string[]>();
  const choose: AnyStrategy['choose'] = (state, options, me) => {
    for (const option of options) {
      if (typeof option !== 'string' || actions.includes(option)) continue;
      const alike = lookalikes.get(option) ?? actions.filter((action) => looksLike(action, option));
      if (lookalikes.size < MOST_WORDS_KEPT) lookalikes.set(option, alike);
      const slip = alike.find((action) => !options.includes(action));
      if (slip === undefined) continue;
      throw new RunError(
        `actions lists "${slip}", but the option is "${option}", which would not be counted; spell them alike, or list both`,
      );
    }
    return strategy.choose(state, options, me);
  };
  return withChoose(strategy, (inner) => inner, choose);
}
