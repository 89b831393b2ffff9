import { join } from 'node:path';
import { GENERIC_STRATEGIES } from '../../strategies/generic.js';
import type { AnyMode, AnyRole, AnyStrategyDefinition, GameDefinition } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { BUILT_IN_GAMES } from './built-in-games.js';
import { PACKAGE_ROOT } from './product.js';
import { readParameters, splitStrategy } from './strategy-choice.js';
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

/** The role's own come first, and take the place of generic ones of the same name. */
export function strategiesOf(role: AnyRole): Readonly<Record<string, AnyStrategyDefinition>> {
  return { ...role.strategies, ...GENERIC_STRATEGIES, ...role.strategies };
}

export function defaultStrategyOf(role: AnyRole): string {
  return role.defaultStrategy ?? Object.keys(strategiesOf(role))[0];
}

export interface ChosenStrategy {
  readonly definition: AnyStrategyDefinition;
  readonly parameters: Readonly<Record<string, number>>;
}

/** `text` is a name, with any parameters after colons. */
export function findStrategy(role: AnyRole, text: string): ChosenStrategy {
  const { name, given } = splitStrategy(text);
  const strategies = strategiesOf(role);
  if (!Object.hasOwn(strategies, name)) throw new InputError(unknown('strategy', name, Object.keys(strategies)));
  const definition = strategies[name];
  return { definition, parameters: readParameters(name, definition.parameters ?? {}, given) };
}
