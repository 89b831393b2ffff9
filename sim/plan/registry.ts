import { join } from 'node:path';
import { GENERIC_STRATEGIES } from '../../strategies/generic.js';
import type { AnyMode, AnyRole, AnyStrategyDefinition, GameDefinition } from '../api/definition.js';
import { asText, InputError } from '../base/errors.js';
import { PACKAGE_ROOT } from '../base/product.js';
import { loose, nearest, spelt, unknown } from '../base/suggestions.js';
import { offeredPlugins, openPlugin } from '../plugins/open.js';
import { isPath, type PlanPlugin, type Plugin } from '../plugins/plugin.js';
import type { Absent } from '../plugins/unlocks.js';
import type { Plan } from './plan.js';
import { fileOfStrategy, readParameters, splitStrategy } from './strategy-choice.js';

/** The one place that knows which games exist. Each is loaded only when it is asked for; the first is the default. */
export const BUILT_IN_GAMES = new Map<string, () => Promise<{ default: GameDefinition }>>([
  ['wrestlefest', () => import('../../strategies/wrestlefest/index.js')],
  ['slaughterbowl', () => import('../../strategies/slaughterbowl/index.js')],
  ['bakehouse', () => import('../../strategies/bakehouse/index.js')],
]);

export const GAME_NAMES: readonly string[] = [...BUILT_IN_GAMES.keys()];

export interface LoadedGame extends GameDefinition {
  /** Where the data files that the definition names are. */
  readonly folder: string;
  /** The designer's files that it is made of: the game's own first, then any strategies. */
  readonly plugins: readonly PlanPlugin[];
  /** For a game in the short form: the parts that it lacks, and what each would unlock. */
  readonly absent?: Absent | undefined;
  /** Whether its rules have no schema but the one that follows from their defaults. */
  readonly hasInferredSchema?: boolean;
}

export const isOwnGame = ({ plugins }: LoadedGame): boolean => plugins.some(({ kind }) => kind === 'game');

const plugins = (): Promise<typeof import('../plugins/load.js')> => import('../plugins/load.js');

/** The game that a user names: a built-in one, or the path of their own. For a plan's game, use `definitionOf`. */
export async function loadGame(reference: string = GAME_NAMES[0]): Promise<LoadedGame> {
  if (isPath(reference)) return (await plugins()).loadOwnGame(await openPlugin(reference));
  const offered = offeredPlugins().filter(({ kind }) => kind === 'game');
  const games = await Promise.all(offered.map(async (plugin) => (await plugins()).loadOwnGame(plugin)));
  return games.find(({ name }) => name === reference) ?? builtInGame(spelt(reference, GAME_NAMES) ?? reference);
}

/** Whether the `game` of a rules file is this one's name or title, in any letter case and spacing. */
export function isCalled({ name, title }: GameDefinition, written: unknown): boolean {
  const word = loose(asText(written));
  return written === name || (word !== '' && [name, title].map(loose).includes(word));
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
  return withStrategyPlugins(
    loaded,
    all.filter((plugin) => plugin !== own),
  );
}

async function builtInGame(name: string): Promise<LoadedGame> {
  const load = BUILT_IN_GAMES.get(name);
  if (load === undefined) {
    const orOwn = nearest(name, GAME_NAMES) === undefined ? ', or name your own by its file, such as game.ts' : '';
    throw new InputError(unknown('game', name, GAME_NAMES) + orOwn);
  }
  return { ...(await load()).default, folder: join(PACKAGE_ROOT, 'data', name), plugins: [] };
}

async function withStrategyPlugins(game: LoadedGame, strategies: readonly Plugin[]): Promise<LoadedGame> {
  let joined = game;
  for (const plugin of strategies) joined = await (await plugins()).addOwnStrategy(joined, plugin);
  return joined;
}

export function findMode(game: GameDefinition, given: string = Object.keys(game.modes)[0]): AnyMode & { name: string } {
  const name = spelt(given, Object.keys(game.modes));
  if (name === undefined) throw new InputError(unknown(`${game.title} mode`, given, Object.keys(game.modes)));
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
