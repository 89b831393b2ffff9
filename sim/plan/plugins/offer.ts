import { InputError } from '../../engine/errors.js';
import { loadGame } from '../registry.js';
import { offerOnly, openPlugin } from './open.js';

/** For a server: opens these files, and never another. Gives the names by which their games and strategies are asked for. */
export async function offerPlugins(files: readonly string[]): Promise<{ games: string[]; strategies: string[] }> {
  const plugins = await Promise.all([...new Set(files)].map(openPlugin));
  offerOnly(plugins);
  const filesOf = (wanted: string): string[] => plugins.filter(({ kind }) => kind === wanted).map(({ file }) => file);
  const games = await Promise.all(filesOf('game').map(async (file) => (await loadGame(file)).name));
  const twice = games.find((name, place) => games.indexOf(name) !== place);
  if (twice !== undefined) throw new InputError(`--plugin: two games are called "${twice}"; give one another name`);
  return { games, strategies: filesOf('strategy') };
}
