import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Data } from '../engine/definition.js';
import { InputError, messageOf } from '../engine/errors.js';
import { LIMITS } from './limits.js';
import { withCommas } from './numbers.js';
import { systemCause } from './system-errors.js';
import type { KeyPath } from './trees.js';

/** A value from outside, which can say where each of its parts was written. */
export interface Source {
  readonly name: string;
  readonly value: unknown;
  /** The name, with the line if there is one. */
  where(path: KeyPath): string;
}

export function inlineSource(name: string, value: unknown): Source {
  return { name, value, where: () => name };
}

export function readText(file: string): string {
  try {
    if (statSync(file).size > LIMITS.fileBytes) throw new Error(`it is over ${withCommas(LIMITS.fileBytes)} bytes`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is not UTF-8 text' : systemCause(error);
    throw new InputError(`cannot read ${file}: ${cause}`);
  }
}

/** Reads YAML, of which JSON is a part. */
export function parseYaml(name: string, text: string): Source {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, stringKeys: true, merge: true });
  const at = (offset: number): string => (text.includes('\n') ? `${name}:${lines.linePos(offset).line}` : name);
  const [problem] = [...document.errors, ...document.warnings];
  if (problem?.code === 'MULTIPLE_DOCS')
    throw new InputError(`${at(problem.pos[0])}: a second document starts here; remove the ---`);
  if (problem !== undefined) throw new InputError(`${at(problem.pos[0])}: ${problem.message}`);
  try {
    // Through JSON, so that aliases become separate copies and cycles are refused.
    const value: unknown = JSON.parse(JSON.stringify(document.toJS() ?? null));
    return { name, value, where: (path) => at(offsetOf(document.contents, path)) };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error).split('\n')[0]}`);
  }
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(root: unknown, path: KeyPath): number {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === `${key}`) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start) && start.range) offset = start.range[0];
  }
  return offset;
}

export function readYaml(file: string): Source {
  return parseYaml(file, readText(file));
}

/** A game's own data, whether it is inline or in a file. */
export function readData(data: Data<object>, folder: string, name: string): Source {
  return typeof data === 'string' ? readYaml(resolve(folder, data)) : inlineSource(name, data);
}
