import type { GameDefinition } from '../sim/engine/definition.js';
import type { OwnStrategy, ShortGame } from '../sim/engine/short-form.js';

type Optional<T, Key extends keyof T> = Omit<T, Key> & Partial<Pick<T, Key>>;

/** A game with any number of modes, each from `defineMode`. With no schema, the rules must keep their shape. */
export type FullGame<Rules> = Optional<
  Omit<GameDefinition<Rules>, 'rules'>,
  'name' | 'title' | 'description' | 'version'
> & {
  readonly rules?: Optional<GameDefinition<Rules>['rules'], 'schema'>;
};

type NoTraits = Record<never, readonly string[]>;

/**
 * Types a game, for a file's default export. The state's type comes from `start` and the rules' from `rules`, so write
 * those before the parts that use them. The game is checked when it is loaded.
 */
export function defineGame<
  State,
  Rules = Record<never, never>,
  const Action = unknown,
  Stat extends string = never,
  const Traits extends Readonly<Record<string, readonly string[]>> = NoTraits,
>(
  game: ShortGame<State, Action, Rules, Stat, Traits> & { readonly modes?: never },
): ShortGame<State, Action, Rules, Stat, Traits>;
export function defineGame<Rules>(game: FullGame<Rules>): FullGame<Rules>;
export function defineGame(game: object): object {
  return game;
}

/** Types a strategy, for a file's default export: a function, or an object with `choose` or `create`. */
export function defineStrategy<State, Action, Rules = unknown>(
  strategy: OwnStrategy<State, Action, Rules>,
): OwnStrategy<State, Action, Rules> {
  return strategy;
}
