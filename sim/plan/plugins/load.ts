// From admitted code to definitions. The registry imports this only when it meets a plugin.
import type { AnyRole } from '../../engine/definition.js';
import { InputError } from '../../engine/errors.js';
import type { OwnStrategy } from '../../engine/short-form.js';
import { defaultStrategyOf, type LoadedGame, strategiesOf } from '../registry.js';
import { bundleOf } from './admitted.js';
import { strategy } from './definition-checks.js';
import { exportOf } from './evaluate.js';
import { ownGame } from './own-game.js';
import { ownStrategy } from './own-strategy.js';
import { isGame, type Plugin } from './plugin.js';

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
      [file]: ownStrategy(bundle, exported as OwnStrategy, { game: game.name, mode }),
    },
    defaultStrategy: defaultStrategyOf(role),
  });
  const modes = Object.entries(game.modes).map(([name, mode]) => [
    name,
    { ...joined(mode, name), opponents: mode.opponents && joined(mode.opponents, name) },
  ]);
  return { ...game, modes: Object.fromEntries(modes), plugins: [...game.plugins, { kind: 'strategy', file, hash }] };
}
