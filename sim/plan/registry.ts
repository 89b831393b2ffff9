// Finds a game, a mode or a strategy by what a user or a plan calls it.
import { join } from 'node:path';
import { learnedName, optimal } from '../../strategies/generic.js';
import type { AnyGame } from '../api/contract.js';
import type { AnyMode, AnyRole, AnyStrategyDefinition, GameDefinition } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { PACKAGE_ROOT } from '../base/product.js';
import { nearest, spelt, unknown } from '../base/suggestions.js';
import { BUILT_IN_GAMES, defaultStrategyOf, type LoadedGame, strategiesOf } from '../plugins/loaded-game.js';
import { offeredPlugins, openPlugin } from '../plugins/open.js';
import { CODE_FILE, isPath, type Plugin } from '../plugins/plugin.js';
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
  const [code, data] = [true, false].map((isCode) => [...files].filter((file) => CODE_FILE.test(file) === isCode));
  const joined = await withStrategyPlugins(game, await Promise.all(code.map(openPlugin)));
  if (data.length === 0) return joined;
  const { readLearned, withLearned } = await import('./learned.js');
  return withLearned(joined, Object.fromEntries(data.map((file) => [file, [readLearned(file)]])));
}

/** A plan's game, with all its strategies. It opens no file: plugins are found by hash, among those admitted. */
export async function definitionOf({
  game,
  versions,
  learned,
}: Pick<Plan, 'game' | 'versions' | 'learned'>): Promise<LoadedGame> {
  const all = versions.plugins ?? [];
  const own = all.find(({ kind }) => kind === 'game');
  const loaded = own === undefined ? await builtInGame(game) : await (await plugins()).loadOwnGame(own);
  const strategies = all.filter((plugin) => plugin !== own);
  const joined = await withStrategyPlugins(loaded, strategies);
  return learned === undefined ? joined : (await import('./learned.js')).withLearned(joined, learned);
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
  /** The strategy that plays its playouts. */
  readonly playouts: string | undefined;
}

/** `text` is a name, with any parameters after colons. */
export function findStrategy(role: AnyRole, text: string): ChosenStrategy {
  const { name, given, playouts } = splitStrategy(text);
  const strategies = strategiesOf(role);
  if (!Object.hasOwn(strategies, name)) throw new InputError(unknown('strategy', name, Object.keys(strategies)));
  const definition = strategies[name];
  // A designer's own strategy may have a number called `with`.
  if (playouts !== undefined && !definition.takesPlayouts) given.push(...`with=${playouts}`.split(':'));
  else if (playouts !== undefined && findStrategy(role, playouts).definition.looksAhead)
    throw new InputError(`strategy ${name}: ${playouts} looks ahead itself, so it cannot play the playouts`);
  const parameters = readParameters(name, definition.parameters ?? {}, given);
  return { definition, parameters, playouts: definition.takesPlayouts ? playouts : undefined };
}

/** A strategy, and any that plays its playouts. */
export function strategiesIn(role: AnyRole, text: string): (ChosenStrategy & { readonly text: string })[] {
  const chosen = { ...findStrategy(role, text), text };
  return chosen.playouts === undefined ? [chosen] : [chosen, ...strategiesIn(role, chosen.playouts)];
}

/** The efforts at which a plan's entrants play `learned`, and for which it has no network yet. */
export function effortsToLearn(game: LoadedGame, plan: Plan): number[] {
  const mode = findMode(game, plan.mode);
  const played = plan.entrants.flatMap(({ strategy, against }) => strategiesIn(roleOf(mode, against), strategy));
  const efforts = played.flatMap(({ definition, parameters }) =>
    definition.isLearned ? (parameters.effort ?? []) : [],
  );
  return [...new Set(efforts)].filter((effort) => plan.learned?.[learnedName(effort)] === undefined);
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
