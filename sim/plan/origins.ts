import { leaves } from '../base/key-paths.js';
import type { RuleChange } from './plan.js';

/** Whose number it is: the game's author's, one that we made up, or the user's. */
export type Origin = 'stated' | 'ours' | 'changed';

export interface RuleValue {
  readonly key: string;
  readonly value: unknown;
  readonly origin: Origin;
}

function covers(pattern: string, key: string): boolean {
  const parts = key.split('.');
  return pattern.split('.').every((part, depth) => part === '*' || part === parts[depth]);
}

/** Every rules value with its origin. `stated` lists the author's keys, as the game's definition does. */
export function withOrigins(rules: unknown, stated: readonly string[], changes: readonly RuleChange[]): RuleValue[] {
  const changed = new Set(changes.map(({ key }) => key));
  return leaves(rules).map(([key, value]) => {
    if (changed.has(key)) return { key, value, origin: 'changed' };
    return { key, value, origin: stated.some((pattern) => covers(pattern, key)) ? 'stated' : 'ours' };
  });
}
