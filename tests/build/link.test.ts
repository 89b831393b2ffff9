import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { expect, test } from 'vitest';
import { asCommonJs, asEntry } from '../../scripts/link.js';

const FILE = fileURLToPath(import.meta.url);

function load(code, chunks = {}) {
  const module = {};
  const require = (name) => chunks[name] ?? createRequire(import.meta.url)(name);
  compileFunction(asCommonJs(code), ['module', 'require', '__filename'])(module, require, FILE);
  return module.exports;
}

test('every form of import and export keeps its meaning', async () => {
  const code = `
var early = basename("a/b");
import {
  one,
  two as second
} from "./numbers.cjs";
import "./effects.cjs";
import * as path from "node:path";
import nodePath, { basename } from "node:path";
var text = 'import { x } from "y";', later = () => import("./later.cjs"), url = import.meta.url;
var all = [one, second, early, path === nodePath, text];
export {
  all as default,
  later,
  one,
  url
};
`;
  const chunks = { './numbers.cjs': { one: 1, two: 2 }, './effects.cjs': {}, './later.cjs': { three: 3 } };
  const { default: all, later, one, url } = load(code, chunks);
  expect(all).toEqual([1, 2, 'b', true, 'import { x } from "y";']);
  expect([one, await later(), url]).toEqual([1, { three: 3 }, import.meta.url]);
});

test('a chunk may be a whole package', () => {
  expect(load('var make = () => 7;\nexport default make();\n').default).toBe(7);
});

test('what cannot be CommonJS fails the build', () => {
  expect(() => asCommonJs('var slow = await 1;')).toThrow(SyntaxError);
});

test('a chunk is in strict mode', () => {
  expect(() => load('Object.freeze([1])[0] = 2;')).toThrow(TypeError);
});

test.each(['count = 1', 'count += 1', 'count++', '--count', 'count ??= 1', 'count <<= 1'])(
  'an export that changes is refused: %s',
  (change) => {
    const code = (body) => `var count = 0;\nfunction touch() { ${body}; }\nexport {\n  count\n};\n`;
    expect(() => asCommonJs(code(change))).toThrow('the export count seems to change');
    expect(load(code('count === 1, count >= 1, other.count = 1')).count).toBe(0);
  },
);

test('an export that is first set by a function is refused', () => {
  expect(() => asCommonJs('var late;\nfunction set() {\n  late = 1;\n}\nexport {\n  late\n};\n')).toThrow(
    'seems to change',
  );
});

test('an entry keeps its first line and its exports', () => {
  const entry = asEntry('#!/usr/bin/env node\nimport {\n  one\n} from "./numbers.cjs";\nexport {\n  one\n};\n');
  expect(entry).toMatch(
    /^#!\/usr\/bin\/env node\n.*\nconst \{\s+one\s+\} = require\("\.\/numbers\.cjs"\);.*export \{/s,
  );
});
