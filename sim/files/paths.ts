// A path in a file is relative to that file, so that it means the same from any folder.
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileOfStrategy } from '../plan/strategy-choice.js';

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
  return file === undefined ? strategy : change(file) + strategy.slice(file.length);
}

/** However a strategy's file is written, it comes out one way. */
export function strategyBeside(file: string, strategy: string): string {
  return withFile(strategy, (path) => beside(file, asSeenFrom(file, resolve(dirname(file), path))));
}
