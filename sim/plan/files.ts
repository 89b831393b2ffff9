import { resolve } from 'node:path';
import { Composer, type Document, isMap, isNode, isScalar, isSeq, LineCounter, type Node } from 'yaml';
import type { Data } from '../engine/definition.js';
import { InputError, messageOf } from '../engine/errors.js';
import { parsedAhead } from './parsed-ahead.js';
import { asTyped, readText, visible } from './text.js';
import { isMapValue, type KeyPath } from './trees.js';
import { checkExpansion, tokensWithinLimits } from './yaml-limits.js';

export { readText };

/** Stands in for comments, which JSON lacks, at the top of a rules file or a roster. */
export const COMMENT_KEY = '$comment';

/** A value from outside, which can say where each of its parts was written. */
export interface Source {
  readonly name: string;
  readonly value: unknown;
  /** The name, with the line if there is one. */
  where(path: KeyPath): string;
  /** The comment beside a part, or for `[]` the one that opens the file. */
  comment?(path: KeyPath): string | undefined;
}

export function inlineSource(name: string, value: unknown): Source {
  return { name, value, where: () => name };
}

/** Reads YAML, of which JSON is a part. */
export function parseYaml(name: string, text: string): Source {
  const lines = new LineCounter();
  const manyLines = text.includes('\n');
  const at = (offset: number): string => (manyLines ? `${name}:${lines.linePos(offset).line}` : name);
  const refuse = (offset: number, cause: string): never => {
    throw new InputError(`${at(offset)}: ${cause}`);
  };
  // `checkExpansion` finds repeated keys, in less time and by name.
  const composer = new Composer({ stringKeys: true, merge: true, uniqueKeys: false });
  const [document, second] = composer.compose(tokensWithinLimits(text, lines, refuse), true, text.length);
  const [problem] = [...document.errors, ...document.warnings];
  if (problem !== undefined) {
    const line = text.slice(lines.lineStarts[lines.linePos(problem.pos[0]).line - 1]);
    const isTabbed = /^ *\t/.test(line) && !/^\s*[[{]/.test(text);
    refuse(problem.pos[0], isTabbed ? 'this line is indented with a tab; use spaces' : problem.message);
  }
  if (second !== undefined) refuse(second.range[0], 'a second document starts here; remove the ---');
  checkExpansion(document.contents, refuse);
  return {
    name,
    value: plainValue(document, name),
    where: (path) => at(follow(document.contents, path).offset),
    comment: (path) =>
      path.length === 0 ? openingComment(text) : follow(document.contents, path).node?.comment?.trim(),
  };
}

function plainValue(document: Document, name: string): unknown {
  try {
    // Through JSON, so that aliases become separate copies.
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 }) ?? null), withVisibleText);
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error).split('\n')[0]}`);
  }
}

function withVisibleText(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return visible(value);
  if (!isMapValue(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [visible(key), item]));
}

function openingComment(text: string): string | undefined {
  return /^(#.*\n)+/.exec(text)?.[0].replace(/^# ?/gm, '').trim();
}

/** The node at a path, and where the deepest part of the path that exists begins. */
function follow(root: unknown, path: KeyPath): { node: Node | undefined; offset: number } {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === `${key}`) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start) && start.range) offset = start.range[0];
  }
  return { node: isNode(node) ? node : undefined, offset };
}

export function readYaml(file: string): Source {
  return parseFile(file, readText(file));
}

function parseFile(file: string, written: string): Source {
  const text = asTyped(written);
  const [mark] = /^(\/\/|```)/.exec(text) ?? [];
  if (mark !== undefined) throw new InputError(`${file}:1: ${mark} means nothing here; start a comment with #`);
  return parseYaml(file, text);
}

/** Parsing is most of the time that a plan takes, and a study makes hundreds. */
const parsed = new Map<string, { readonly text: string; readonly source: Source }>();

/** A game's own data, whether it is inline or in a file. */
export function readData(data: Data<object>, folder: string, name: string): Source {
  if (typeof data !== 'string') return inlineSource(name, data);
  const file = resolve(folder, data);
  const text = readText(file);
  const known = parsed.get(file);
  const source = known?.text === text ? known.source : dataSource(file, text);
  parsed.set(file, { text, source });
  return { ...source, value: structuredClone(source.value) };
}

function dataSource(file: string, text: string): Source {
  const ahead = parsedAhead(text);
  if (ahead === undefined) return parseFile(file, text);
  let inFull: Source | undefined;
  const parse = (): Source => {
    inFull ??= parseFile(file, text);
    return inFull;
  };
  const { value, items } = ahead;
  return {
    name: file,
    value,
    where(path) {
      const item = items[JSON.stringify(path)];
      return item === undefined ? parse().where(path) : `${file}${item.line}`;
    },
    comment(path) {
      const item = items[JSON.stringify(path)];
      return item === undefined ? parse().comment?.(path) : item.comment;
    },
  };
}
