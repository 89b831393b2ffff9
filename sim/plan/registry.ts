// Finds a game, a mode or a strategy by what a user or a plan calls it.
import { join } from 'node:path';
import { optimal } from '../../strategies/generic.js';
import type { AnyGame } from '../api/contract.js';
import type { AnyMode, AnyRole, AnyStrategyDefinition, GameDefinition } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { PACKAGE_ROOT } from '../base/product.js';
import { nearest, spelt, unknown } from '../base/suggestions.js';
import { BUILT_IN_GAMES, defaultStrategyOf, type LoadedGame, strategiesOf } from '../plugins/loaded-game.js';
import { offeredPlugins, openPlugin } from '../plugins/open.js';
import { isPath, type Plugin } from '../plugins/plugin.js';
import type { Entrant, Plan } from './plan.js';
import { fileOfStrategy, readParameters, splitStrategy } from './strategy-choice.js';

export { BUILT_IN_GAMES, defaultStrategyOf, type LoadedGame, strategiesOf };

export const GAME_NAMES: readonly string[] = [...BUILT_IN_GAMES.keys()];

const plugins = (): Promise<typeof import('../plugins/load.js')> => import('../plugins/load.js');

/** The game that a user names: a built-in one, or the path of their own. For a plan's game, use `definitionOf`. */
export async function loadGame(reference: string = GAME_NAMES[0]): Promise<LoadedGame> {
  if (isPath(reference)) return (await plugins()).loadOwnGame(await openPlugin(reference));
  const offered = offeredPlugins().filter(({ kind }) => kind === 'game');
  const games = await Promise.all(offered.map(async (plugin) => (await plugins()).loadOwnGame(plugin)));
  return games.find(({ name }) => name === reference) ?? builtInGame(spelt(reference, GAME_NAMES) ?? reference);
}

/** The game with those of these strategies that a user names by their files. */
export async function withOwnStrategies(game: LoadedGame, strategies: readonly string[]): Promise<LoadedGame> {
  const files = new Set(strategies.flatMap((strategy) => fileOfStrategy(strategy) ?? []));
  return withStrategyPlugins(game, await Promise.all([...files].map(openPlugin)));
}

/** A plan's game, with all its strategies. It opens no file: plugins are found by hash, among those admitted. */
export async function definitionOf({ game, versions }: Pick<Plan, 'game' | 'versions'>): Promise<LoadedGame> {
  const all = versions.plugins ?? [];
  const own = all.find(({ kind }) => kind === 'game');
  const loaded = own === undefined ? await builtInGame(game) : await (await plugins()).loadOwnGame(own);
  const strategies = all.filter((plugin) => plugin !== own);
  return withStrategyPlugins(loaded, strategies);
}

async function builtInGame(name: string): Promise<LoadedGame> {
  const load = BUILT_IN_GAMES.get(name);
  if (load === undefined) {
    const orOwn = nearest(name, GAME_NAMES) === undefined ? ', or name your own by its file, such as game.ts' : '';
    throw new InputError(unknown('game', name, GAME_NAMES) + orOwn);
  }
  return { ...(await load()).default, isOwn: false, folder: join(PACKAGE_ROOT, 'data', name), plugins: [] };
}

async function withStrategyPlugins(game: LoadedGame, strategies: readonly Plugin[]): Promise<LoadedGame> {
  let joined = game;
  for (const plugin of strategies) joined = await (await plugins()).addOwnStrategy(joined, plugin);
  return joined;
}

export type NamedMode = AnyMode & { name: string };

export function findMode(game: GameDefinition, given: string = Object.keys(game.modes)[0]): NamedMode {
  const name = spelt(given, Object.keys(game.modes));
  if (name === undefined) throw new InputError(unknown(`${game.title} mode`, given, Object.keys(game.modes)));
  return { ...game.modes[name], name };
}

/** The role of the field, or of those it plays against. */
export function roleOf(mode: AnyMode, against: boolean): AnyRole {
  return against ? (mode.opponents ?? mode) : mode;
}

/** The strategies of a role that find no fault with its game. */
export function ableStrategies(role: AnyRole, game: AnyGame): Record<string, AnyStrategyDefinition> {
  return Object.fromEntries(Object.entries(strategiesOf(role)).filter(([, each]) => each.fault?.(game) === undefined));
}

interface ChosenStrategy {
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

export const OPTIMAL = 'optimal';

/** A plan's mode and game, without the strategies. */
export async function gameOf(plan: Plan): Promise<{ mode: AnyMode; game: AnyGame }> {
  const mode = findMode(await definitionOf(plan), plan.mode);
  return { mode, game: mode.create(plan.rules, { seats: plan.seats, sides: plan.entrants, extras: plan.extras }) };
}

/** A game may have a strategy of its own by the same name. */
export function playsPerfectly(mode: AnyMode, { strategy, against }: Pick<Entrant, 'strategy' | 'against'>): boolean {
  return strategy === OPTIMAL && strategiesOf(roleOf(mode, against))[OPTIMAL] === optimal;
}
