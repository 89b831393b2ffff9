// Reads YAML and JSON within the limits, keeping the line of each part for messages.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  Composer,
  CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  Parser,
} from 'yaml';
import type { Data } from '../api/definition.js';
import { InputError, messageOf } from '../base/errors.js';
import { isMapValue, type KeyPath } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { withCommas } from '../base/numbers.js';
import { PACKAGE_ROOT } from '../base/product.js';
import { asTyped, readText, visible } from './text.js';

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

type Refuse = (offset: number, cause: string) => never;

const MOST = LIMITS.yaml;
const TOO_DEEP = `maps and lists are nested over ${MOST.nesting} deep`;
const TOO_MANY = `there are over ${withCommas(MOST.values)} keys and values`;

/** Besides its maps and lists, the parser's stack holds the document and the value being read. */
const STACK_OVERHEAD = 2;

/** Parses YAML, stopping as soon as it is too long or too deep. */
function* tokensWithinLimits(text: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const counts = new Map<string | null, number>();
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const type = CST.tokenType(lexeme);
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    const { offset, stack } = parser;
    if (stack.length > MOST.nesting + STACK_OVERHEAD) refuse(offset, TOO_DEEP);
    if (lines.lineStarts.length > MOST.lines + 1) refuse(offset, `there are over ${withCommas(MOST.lines)} lines`);
    if (type === 'alias' && count > MOST.aliases) refuse(offset, `there are over ${withCommas(MOST.aliases)} aliases`);
    if (type !== 'space' && count > MOST.values) refuse(offset, TOO_MANY);
  }
  yield* parser.end();
}

interface Extent {
  readonly values: number;
  readonly characters: number;
  readonly depth: number;
}

const NOTHING: Extent = { values: 0, characters: 0, depth: 0 };

/** Refuses a repeated key, and what would be too big with its aliases written out, without writing them out. */
function checkExpansion(root: unknown, refuse: Refuse): void {
  const anchors = new Map<string, Extent | undefined>();

  function measure(node: unknown): Extent {
    if (!isNode(node)) return NOTHING;
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      const fault = anchors.has(node.source) ? 'is inside what it stands for' : `has no &${node.source} before it`;
      return anchors.get(node.source) ?? refuse(offset, `the alias *${node.source} ${fault}`);
    }
    if (node.anchor) anchors.set(node.anchor, undefined);
    const extent = isCollection(node)
      ? measureItems(node.items)
      : { values: 1, characters: String(node.source).length, depth: 0 };
    if (extent.depth > MOST.nesting) refuse(offset, TOO_DEEP);
    if (extent.values > MOST.values) refuse(offset, `${TOO_MANY}, counting those that aliases stand for`);
    if (extent.characters > LIMITS.fileBytes)
      refuse(offset, `aliases make this over ${withCommas(LIMITS.fileBytes)} characters`);
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }

  function measureItems(items: readonly unknown[]): Extent {
    const keys = new Set<unknown>();
    const total = { values: 1, characters: 0, depth: 1 };
    for (const item of items) {
      if (isPair(item) && isScalar(item.key)) {
        const { value, range } = item.key;
        if (keys.has(value) && value !== '<<') refuse(range?.[0] ?? 0, `the key "${String(value)}" is given twice`);
        // Such a map could not be shown in a message.
        if (value === 'toString') refuse(range?.[0] ?? 0, 'toString cannot be a key');
        keys.add(value);
      }
      for (const { values, characters, depth } of (isPair(item) ? [item.key, item.value] : [item]).map(measure)) {
        total.values += values;
        total.characters += characters;
        total.depth = Math.max(total.depth, depth + 1);
      }
    }
    return total;
  }

  measure(root);
}

/** Written by the build: pairs of a data file's text and its `Parsed`. Parsing YAML cold is a fifth of start-up. */
export const PARSED_AHEAD = join(PACKAGE_ROOT, 'dist', 'parsed-data.json');

export interface Parsed {
  readonly value: unknown;
  /** By the JSON of its path, for each item of a list: what follows the file's name in its `where`, and its comment. */
  readonly items: Readonly<Record<string, { readonly line: string; readonly comment?: string | undefined }>>;
}

let files: ReadonlyMap<string, Parsed> | undefined;

/** Only if the build parsed this very text. An edited file is therefore never read stale. */
export function parsedAhead(text: string): Parsed | undefined {
  files ??= new Map(existsSync(PARSED_AHEAD) ? JSON.parse(readFileSync(PARSED_AHEAD, 'utf8')) : []);
  return files.get(text);
}
