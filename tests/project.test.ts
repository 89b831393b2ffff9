import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../sim/base/product.js';
import { GAME_NAMES } from '../sim/plan/registry.js';

/** As in docs/architecture.md: a layer may import only from itself and those before it. */
const LAYERS = [
  /^sim\/base\//,
  /^sim\/api\//,
  /^(sim\/games|strategies\/\w+)\//,
  /^sim\/stats\//,
  /^sim\/engine\//,
  /^sim\/solver\//,
  /^sim\/learner\//,
  /^strategies\/[^/]+$/,
  /^sim\/files\//,
  /^sim\/plugins\//,
  /^sim\/plan\//,
  /^sim\/results\//,
  /^workers\//,
  /^sim\/store\//,
  /^sim\/reports\//,
  /^sim\/runs\//,
  /^sim\/training\//,
  /^sim\/worth\//,
  /^sim\/catalogue\//,
  /^sim\/check\//,
  /^sim\/studies\//,
  /^dashboard\//,
  /^sim\/cli\//,
  /^library\//,
];

const fromRoot = (file) => relative(PACKAGE_ROOT, file).replaceAll(sep, '/');
const read = (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');
const layerOf = (file) => LAYERS.findIndex((layer) => layer.test(file));

function filesIn(folder, ending) {
  const path = join(PACKAGE_ROOT, folder);
  const names = existsSync(path) ? readdirSync(path, { recursive: true }) : [];
  return names.filter((name) => name.endsWith(ending)).map((name) => fromRoot(join(path, name)));
}

const SOURCES = ['sim', 'strategies', 'workers', 'dashboard', 'library'].flatMap((folder) => [
  ...filesIn(folder, '.ts'),
  ...filesIn(folder, '.tsx'),
]);

/** Imports of types and those made on demand count too. */
function importsOf(file) {
  const paths = [...read(file).matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)].map(([, path]) => path);
  const stems = paths.map((path) => fromRoot(join(PACKAGE_ROOT, dirname(file), path)));
  return stems.map((stem) => (SOURCES.includes(`${stem}.tsx`) ? `${stem}.tsx` : `${stem}.ts`));
}

test('every file is in a layer, and imports point only to earlier layers', () => {
  expect(SOURCES.filter((file) => layerOf(file) < 0)).toEqual([]);
  const edges = SOURCES.flatMap((file) => importsOf(file).map((target) => [file, target]));
  expect(edges.length).toBeGreaterThan(100);
  expect(edges.filter(([file, target]) => layerOf(target) > layerOf(file))).toEqual([]);
});

test('no imports go round in a circle', () => {
  const circles = [];
  const cleared = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (path.includes(file) || cleared.has(file)) return;
    for (const target of importsOf(file)) visit(target, [...path, file]);
    cleared.add(file);
  };
  for (const file of SOURCES) visit(file, []);
  expect(circles).toEqual([]);
});

test("only the list of built-in games imports from a game's folders", () => {
  const gameOf = (file) => GAME_NAMES.find((name) => file.includes(`/${name}/`));
  const outsiders = SOURCES.filter((file) =>
    importsOf(file).some((target) => gameOf(target) && gameOf(target) !== gameOf(file)),
  );
  expect(outsiders).toEqual(['sim/plugins/loaded-game.ts']);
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

test('the files and folders that the pages for developers name exist', () => {
  const named = ['architecture', 'development', 'performance'].flatMap((page) =>
    [
      ...read(`docs/${page}.md`).matchAll(
        /`((?:sim|strategies|workers|dashboard|library|tests|scripts|bench)\/[\w./-]*)`/g,
      ),
    ].map(([, path]) => path),
  );
  expect(named.length).toBeGreaterThan(40);
  expect(named.filter((path) => !existsSync(join(PACKAGE_ROOT, path)))).toEqual([]);
});
