import { admit, hashOf } from './admitted.js';
import { standFor } from './evaluate.js';
import { type OpenPlugin, remember } from './open.js';

let games = 0;

/** Takes a game that a program has made in this thread, rather than in a file. Gives a path that loads it, here only. */
export function holdInThread(game: object): string {
  const file = `<object ${++games}>/game`;
  const code = `// ${file}`;
  const plugin: OpenPlugin = { kind: 'game', file, hash: hashOf(code), code };
  admit([plugin]);
  standFor(plugin, game);
  remember(plugin);
  return file;
}
