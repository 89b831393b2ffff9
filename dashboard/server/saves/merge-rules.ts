// A run's edits to the rules, laid over defaults that have been saved since.
import { isDeepStrictEqual } from 'node:util';
import { isWithin, type ListedRules, rowChange, ruleDifferences } from '../../../sim/base/card-lists.js';
import { isMapValue, valueAt } from '../../../sim/base/key-paths.js';
import type { Plan, RuleChange } from '../../../sim/plan/plan.js';

type Played = Pick<Plan, 'rules' | 'ruleChanges' | 'cardLists'>;

/** A run differs from today's defaults by its edits, and otherwise only where those defaults have moved. */
export function movedDefaults(played: Played, saved: ListedRules): RuleChange[] {
  const [then, today] = [played.ruleChanges, ruleDifferences(saved.rules, played)];
  return [...without(today, then), ...without(then, today)];
}

/** The values in which a run differs from the saved defaults, other than by its own edits to those. */
export const strayValues = (played: Played, saved: ListedRules): RuleChange[] =>
  without(ruleDifferences(saved.rules, played), played.ruleChanges);

/** Where the run and the save both changed a value, the save has its way, or its change could not be seen. */
export function mergedRules(played: Played, saved: ListedRules): unknown {
  const [edits, moved] = [played.ruleChanges, movedDefaults(played, saved)];

  function merge(mine: unknown, theirs: unknown, path: readonly string[]): unknown {
    const within = (changes: readonly RuleChange[]): RuleChange[] =>
      changes.filter(({ key }) => path.length === 0 || isWithin(key, { key: path.join('.') }));
    const part = (key: string): unknown => merge(valueAt(mine, [key]), valueAt(theirs, [key]), [...path, key]);
    if (within(edits).length === 0) return theirs;
    if (within(moved).length === 0) return mine;
    if (Array.isArray(mine) && Array.isArray(theirs) && mine.length === theirs.length)
      return mine.map((_, place) => part(`${place}`));
    if (!isMapValue(mine) || !isMapValue(theirs)) return theirs;
    const isReordered = edits.some((edit) => edit.key === path.join('.') && rowChange(edit) === 'reordered');
    const keys = Object.keys(isReordered ? { ...mine, ...theirs } : { ...theirs, ...mine });
    return Object.fromEntries(keys.map((key) => [key, part(key)]).filter(([, value]) => value !== undefined));
  }
  return merge(played.rules, saved.rules, []);
}

/** A stored change lacks the keys that are undefined in a fresh one. */
function without(changes: readonly RuleChange[], others: readonly RuleChange[]): RuleChange[] {
  const byKey = new Map(others.map(({ key, from, to }) => [key, [from, to]]));
  return changes.filter(({ key, from, to }) => !isDeepStrictEqual(byKey.get(key), [from, to]));
}
