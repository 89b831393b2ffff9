// From admitted code to definitions. The registry imports this only when it meets a plugin.

import type { AnyRole } from '../api/definition.js';
import type { OwnStrategy } from '../api/short-form.js';
import { InputError } from '../base/errors.js';
import { admit, bundleOf, hashOf } from './bundles.js';
import { cardListsOf } from './card-lists.js';
import { strategy } from './definition-checks.js';
import { exportOf, standFor } from './evaluate.js';
import { defaultStrategyOf, type LoadedGame, strategiesOf } from './loaded-game.js';
import { type OpenPlugin, remember } from './open.js';
import { ownGame, ownStrategy } from './own-code.js';
import { heldFile, isGame, type Plugin } from './plugin.js';

export async function loadOwnGame(plugin: Plugin): Promise<LoadedGame> {
  const bundle = bundleOf(plugin);
  const exported = await exportOf(bundle);
  if (isGame(exported)) return ownGame(bundle, exported as object);
  const hint =
    typeof exported === 'function' ? '; it is a function, so if it makes the game, call it and export the result' : '';
  throw new InputError(`${plugin.file}: its default export is not a game, which needs "start" and "step"${hint}`);
}

/** The game with one more strategy in every role, named by its file. */
export async function addOwnStrategy(game: LoadedGame, { file, hash }: Plugin): Promise<LoadedGame> {
  const bundle = bundleOf({ file, hash });
  const exported = await exportOf(bundle);
  if (isGame(exported)) throw new InputError(`${file}: its default export is a game, not a strategy`);
  strategy(exported, [file]);
  const joined = <Role extends AnyRole>(role: Role, mode: string): Role => ({
    ...role,
    strategies: {
      ...strategiesOf(role),
      [file]: ownStrategy(bundle, exported as OwnStrategy, { game: game.name, mode, cardLists: cardListsOf(game) }),
    },
    defaultStrategy: defaultStrategyOf(role),
  });
  const modes = Object.entries(game.modes).map(([name, mode]) => [
    name,
    { ...joined(mode, name), opponents: mode.opponents && joined(mode.opponents, name) },
  ]);
  return { ...game, modes: Object.fromEntries(modes), plugins: [...game.plugins, { kind: 'strategy', file, hash }] };
}

let games = 0;

/**
 * Takes a game that a program has made in this thread, rather than in a file. Gives a path that loads it, here only.
 */
export function holdInThread(game: object): string {
  const file = heldFile(++games);
  const code = `// ${file}`;
  const plugin: OpenPlugin = { kind: 'game', file, hash: hashOf(code), code };
  admit([plugin]);
  standFor(plugin, game);
  remember(plugin);
  return file;
}
