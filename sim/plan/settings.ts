import { InputError } from '../engine/errors.js';
import { parseYaml } from './files.js';
import { LIMITS } from './limits.js';
import { shortened } from './suggest.js';
import { isMapValue, type KeyPath, overlay, valueAt } from './trees.js';

/** One `--set KEY=VALUE`. */
export interface Setting {
  /** The flag as typed, for messages. */
  readonly name: string;
  readonly path: readonly string[];
  readonly value: unknown;
}

export function parseSetting(text: string, flag = '--set'): Setting {
  const name = `${flag} ${shortened(text)}`;
  const equals = text.indexOf('=');
  const path = text
    .slice(0, Math.max(0, equals))
    .split('.')
    .map((key) => key.trim());
  const value = text.slice(equals + 1).trim();
  if (path.includes('') || value === '') throw new InputError(`${name}: write it as KEY=VALUE, with dots between keys`);
  if (path.length > LIMITS.yaml.nesting) throw new InputError(`${name}: the key has over ${LIMITS.yaml.nesting} parts`);
  return { name, path, value: parseYaml(name, value).value };
}

/** A copy of the rules with one value set. A map merges with the map it lands on, and a list may grow by one. */
export function applySetting(rules: unknown, { name, path, value }: Setting): unknown {
  const set = (node: unknown, depth: number): unknown => {
    if (depth === path.length) return overlay(node, value);
    const key = path[depth];
    if (Array.isArray(node)) {
      if (!/^\d+$/.test(key) || Number(key) > node.length) {
        throw new InputError(`${name}: ${dotted(path, depth)} is a list, with places 0 to ${node.length - 1}`);
      }
      return node.toSpliced(Number(key), 1, set(node[Number(key)], depth + 1));
    }
    if (node !== undefined && !isMapValue(node)) {
      throw new InputError(`${name}: ${dotted(path, depth)} is a single value, with no key "${key}" inside it`);
    }
    return { ...node, [key]: set(valueAt(node, [key]), depth + 1) };
  };
  return set(rules, 0);
}

function dotted(path: KeyPath, depth: number): string {
  return path.slice(0, depth).join('.');
}
