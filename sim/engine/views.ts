// In a game with secrets, a strategy is given what its seat may know, and never the state.
import type { AnyGame, AnyStrategy, Seat } from '../api/contract.js';
import { asText } from '../base/errors.js';
import { viewOfPiles } from './piles.js';

export type View = (state: unknown, seat: Seat) => unknown;

export interface Viewing extends AnyStrategy {
  /** The strategy itself, for the games within a campaign, which have views of their own or none. */
  readonly viewer?: AnyStrategy;
}

export function givenViews(strategy: AnyStrategy, view: View): Viewing {
  const { looksAhead, within } = strategy;
  return {
    looksAhead,
    within,
    viewer: strategy,
    choose: (state, options, me) => strategy.choose(view(state, me.seat), options, me),
  };
}

type MaybeSecret = Pick<AnyGame, 'view' | 'piles'>;

const known = new WeakMap<MaybeSecret, View>();

/** The view of a game that no loader has seen: one within a campaign, or in a strategy's trials. */
export function viewOf(game: MaybeSecret): View | undefined {
  if (game.view === undefined && game.piles === undefined) return undefined;
  if (!known.has(game)) known.set(game, game.view?.bind(game) ?? viewOfPiles(game.piles ?? {}));
  return known.get(game);
}

/** What makes an option the same one in another deal, where it may be another object. */
export const optionKey = (option: unknown): unknown => (typeof option === 'object' ? asText(option) : option);

export interface ViewDifference {
  readonly path: string[];
  readonly one: unknown;
  readonly other: unknown;
}

const entriesOf = (value: object): object =>
  value instanceof Map || value instanceof Set ? [...(value as Iterable<unknown>)] : value;

/** The first place at which two views differ. */
export function viewDifference(one: unknown, other: unknown, above: unknown[] = []): ViewDifference | undefined {
  if (one === other || Object.is(one, other)) return undefined;
  if (typeof one !== 'object' || typeof other !== 'object' || one === null || other === null)
    return { path: [], one, other };
  if (above.includes(one)) return undefined;
  const [first, second] = [entriesOf(one), entriesOf(other)] as Record<string, unknown>[];
  const keys = Object.keys(first);
  if (keys.length !== Object.keys(second).length) return { path: [], one, other };
  above.push(one);
  for (const key of keys) {
    const found = viewDifference(first[key], second[key], above);
    found?.path.unshift(key);
    if (found !== undefined) return found;
  }
  above.pop();
  return undefined;
}
