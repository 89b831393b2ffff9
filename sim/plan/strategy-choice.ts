// A strategy as a user writes it: a name or a file's path, then any parameters.

import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Parameter } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { unknown } from '../base/suggestions.js';
import { isPath } from '../plugins/plugin.js';

const WITH = ':with=';

/** Splits `mcts:500:with=hold:25` into the strategy's name, what follows each colon, and who plays its playouts. */
export function splitStrategy(text: string): { name: string; given: string[]; playouts?: string } {
  const cut = text.includes(WITH) ? text.indexOf(WITH) : undefined;
  // The colon of a Windows drive is part of the path.
  const [name, ...given] = text.slice(0, cut).split(/:(?![/\\])/);
  return cut === undefined ? { name, given } : { name, given, playouts: text.slice(cut + WITH.length) };
}

export function joinStrategy({ name, given, playouts }: ReturnType<typeof splitStrategy>): string {
  return [name, ...given].join(':') + (playouts === undefined ? '' : WITH + playouts);
}

/** The file that a strategy is in, or that which plays its playouts, if either is in one. No name has a dot. */
export function fileOfStrategy(text: string): string | undefined {
  const { name, playouts } = splitStrategy(text);
  if (isPath(name) || name.includes('.')) return name;
  return playouts === undefined ? undefined : fileOfStrategy(playouts);
}

/** Reads parameters given in order (`500`) or by name (`playouts=500`), and fills in the defaults. */
export function readParameters(
  name: string,
  declared: Readonly<Record<string, Parameter>>,
  given: readonly string[],
): Record<string, number> {
  const keys = Object.keys(declared);
  const refuse = (cause: string): never => {
    throw new InputError(`strategy ${name}: ${cause}`);
  };
  const values = new Map<string, number>();
  given.forEach((item, place) => {
    if (place >= keys.length) refuse(keys.length === 0 ? 'it takes no parameters' : `it takes only ${keys.join(', ')}`);
    const [key, text] = item.includes('=') ? item.split(/=(.*)/) : [keys[place], item];
    if (!keys.includes(key)) refuse(unknown('parameter', key, keys));
    if (values.has(key)) refuse(`${key} is given twice`);
    const { min, max, whole = true } = declared[key];
    const value = text.trim() === '' ? NaN : Number(text);
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value))) {
      refuse(`${key} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}, not "${text}"`);
    }
    values.set(key, value);
  });
  return Object.fromEntries(keys.map((key) => [key, values.get(key) ?? declared[key].default]));
}

// A path in a file is relative to that file, so that it means the same from any folder.

export function beside(file: string, path: string): string {
  if (isAbsolute(path)) return path;
  const joined = join(dirname(file), path);
  return /[./\\]/.test(joined) ? joined : `./${joined}`;
}

/** A path as it would be written in a file. */
export function asSeenFrom(file: string, path: string): string {
  return relative(dirname(file), path).replaceAll(sep, '/');
}

export function withFile(strategy: string, change: (file: string) => string): string {
  const file = fileOfStrategy(strategy);
  if (file === undefined) return strategy;
  const at = strategy.startsWith(file) ? 0 : strategy.indexOf(WITH + file) + WITH.length;
  return strategy.slice(0, at) + change(file) + strategy.slice(at + file.length);
}

/** However a strategy's file is written, it comes out one way. */
export function strategyBeside(file: string, strategy: string): string {
  return withFile(strategy, (path) => beside(file, asSeenFrom(file, resolve(dirname(file), path))));
}
