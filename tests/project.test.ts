import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import { GAME_NAMES } from '../sim/plan/registry.js';

/** A layer may import only from those before it. */
const LAYERS = [
  'sim/engine',
  'sim/stats',
  'sim/games',
  'strategies',
  'sim/plan',
  'workers',
  'sim/store',
  'sim/analysis',
  'dashboard',
  'sim/cli',
];

const fromRoot = (file) => relative(PACKAGE_ROOT, file).replaceAll(sep, '/');
const read = (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');
const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(`${layer}/`));

function filesIn(folder, ending) {
  const path = join(PACKAGE_ROOT, folder);
  const names = existsSync(path) ? readdirSync(path, { recursive: true }) : [];
  return names.filter((name) => name.endsWith(ending)).map((name) => fromRoot(join(path, name)));
}

const SOURCES = LAYERS.flatMap((layer) => [...filesIn(layer, '.ts'), ...filesIn(layer, '.tsx')]);

function importsOf(file) {
  const paths = [...read(file).matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) => path);
  return paths.map((path) => fromRoot(join(PACKAGE_ROOT, dirname(file), path)));
}

test('imports point only up the layers', () => {
  const edges = SOURCES.flatMap((file) => importsOf(file).map((target) => [file, target]));
  expect(edges.length).toBeGreaterThan(100);
  expect(edges.filter(([file, target]) => layerOf(target) > layerOf(file))).toEqual([]);
});

test("only the list of built-in games imports from a game's folders", () => {
  const gameOf = (file) => GAME_NAMES.find((name) => file.includes(`/${name}/`));
  const outsiders = SOURCES.filter((file) =>
    importsOf(file).some((target) => gameOf(target) && gameOf(target) !== gameOf(file)),
  );
  expect(outsiders).toEqual(['sim/plan/built-in-games.ts']);
});

test('the links in the docs lead somewhere, and the README lists every page', () => {
  const pages = filesIn('docs', '.md');
  const headingsOf = (file) =>
    [...read(file).matchAll(/^#+ (.+)$/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['README.md', ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path === '' ? page : join(dirname(page), path);
      return existsSync(join(PACKAGE_ROOT, target)) && (anchor === '' || headingsOf(target).includes(anchor))
        ? []
        : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
