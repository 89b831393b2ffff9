// The built-in games are clients of the public API: a designer could have written any of them.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, sep } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as entry from '../../library/index.js';
import * as api from '../../sim/api/index.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { GAME_NAMES } from '../../sim/plan/registry.js';
import { MODES } from '../support/modes.js';
import { columnsOf } from '../support/play.js';

const read = (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');
const foldersOf = (game) => [`sim/games/${game}/`, `strategies/${game}/`];

const sourcesOf = (game) =>
  foldersOf(game).flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => folder + name.replaceAll(sep, '/')),
  );

function importsOf(file) {
  const paths = [...read(file).matchAll(/(?:\bfrom |^import |\b(?:import|require)\()'([^']+)'/gm)];
  return paths.map(([, path]) => (path.startsWith('.') ? posix.join(posix.dirname(file), path) : path));
}

/** A designer's project with a game's code and data in it, and zod installed. Gives the game's file. */
function copyAsPlugin(game, project) {
  for (const file of sourcesOf(game)) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), read(file).replace(/'[^']*\/api\/index\.js'/g, "'balancelab'"));
  }
  cpSync(join(PACKAGE_ROOT, 'data', game), project, { recursive: true });
  writeFileSync(join(project, 'rules.yaml'), read(`data/${game}/rules.yaml`).replace(`game: ${game}`, 'game: copy'));
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(join(PACKAGE_ROOT, 'node_modules', 'zod'), join(project, 'node_modules', 'zod'), 'junction');
  const file = join(project, 'copy.ts');
  writeFileSync(file, `import game from './strategies/${game}/index.js';\nexport default { ...game, name: 'copy' };`);
  return file;
}

test("the package's entry exports the whole of the API", () => {
  expect({ ...entry }).toMatchObject({ ...api });
});

describe.each(GAME_NAMES)('%s', (game) => {
  let project = '';
  let copy = '';
  beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), 'balancelab-'));
    copy = copyAsPlugin(game, project);
  });
  afterAll(() => rmSync(project, { recursive: true }));

  test('imports only the public API, zod and its own files', () => {
    const outside = sourcesOf(game)
      .flatMap(importsOf)
      .filter((target) => !foldersOf(game).some((folder) => target.startsWith(folder)));
    expect([...new Set(outside)].sort()).toEqual(['sim/api/index.js', 'zod']);
  });

  test.each(MODES.filter((each) => each.game === game))(
    "a designer's copy plays the same games of $mode",
    async ({ mode, sample }) => {
      const request = { mode, games: sample.titles ? 2 : 6 };
      expect(await columnsOf({ ...request, game: copy })).toEqual(await columnsOf({ ...request, game }));
    },
  );
});
