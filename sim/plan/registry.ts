import { join } from 'node:path';
import { random } from '../../strategies/random.js';
import type { AnyMode, AnyRole, GameDefinition, StrategyDefinition } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { BUILT_IN_GAMES } from './built-in-games.js';
import { PACKAGE_ROOT } from './product.js';
import { unknown } from './suggest.js';

export const GAME_NAMES: readonly string[] = [...BUILT_IN_GAMES.keys()];

export interface LoadedGame extends GameDefinition {
  /** Where the data files that the definition names are. */
  readonly folder: string;
}

export async function loadGame(name: string = GAME_NAMES[0]): Promise<LoadedGame> {
  const load = BUILT_IN_GAMES.get(name);
  if (load === undefined) throw new InputError(unknown('game', name, GAME_NAMES));
  return { ...(await load()).default, folder: join(PACKAGE_ROOT, 'data', name) };
}

export function findMode(game: GameDefinition, name: string = Object.keys(game.modes)[0]): AnyMode & { name: string } {
  if (!Object.hasOwn(game.modes, name)) {
    throw new InputError(unknown(`${game.title} mode`, name, Object.keys(game.modes)));
  }
  return { ...game.modes[name], name };
}

/** The role of the field, or of those it plays against. */
export function roleOf(mode: AnyMode, against: boolean): AnyRole {
  return against ? (mode.opponents ?? mode) : mode;
}

type AnyStrategyDefinition = StrategyDefinition<unknown, unknown, unknown>;

export function strategiesOf(role: AnyRole): Readonly<Record<string, AnyStrategyDefinition>> {
  return { ...role.strategies, random };
}

export function defaultStrategyOf(role: AnyRole): string {
  return role.defaultStrategy ?? Object.keys(strategiesOf(role))[0];
}

export function findStrategy(role: AnyRole, name: string): AnyStrategyDefinition {
  const strategies = strategiesOf(role);
  if (!Object.hasOwn(strategies, name)) throw new InputError(unknown('strategy', name, Object.keys(strategies)));
  return strategies[name];
}
