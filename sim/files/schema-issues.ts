import type { core } from 'zod';
import { isMapValue, type KeyPath, valueAt } from '../base/key-paths.js';
import { advice } from '../base/suggestions.js';

const TYPE_NAMES: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  array: 'a list',
  tuple: 'a list',
  object: 'a map of keys',
  record: 'a map of keys',
};

export interface Problem {
  readonly path: KeyPath;
  readonly message: string;
}

/**
 * The first thing wrong with a value, in a designer's words. `example` is a sound value of the same shape, whose keys
 * are offered for a misspelt one. A misspelt key goes first, as it also leaves the right one missing.
 */
export function firstProblem(
  issues: readonly core.$ZodIssue[],
  value: unknown,
  example: unknown,
  kind: string,
): Problem {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = issue.path as KeyPath;
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const siblings = valueAt(example, path) ?? Object.values(valueAt(example, path.slice(0, -1)) ?? {})[0];
    const valid = isMapValue(siblings) ? Object.keys(siblings) : [];
    const hint = valid.includes(key.split('.')[0])
      ? '; in a file, nest the keys instead of joining them with dots'
      : advice(key, valid);
    return { path: [...path, key], message: `unknown ${kind} "${[...path, key].join('.')}"${hint}` };
  }
  return { path, message: `${path.join('.')} ${complaint(issue, valueAt(value, path))}`.trim() };
}

function complaint(issue: core.$ZodIssue, found: unknown): string {
  if (issue.code === 'custom') return issue.message;
  if (found === undefined) return 'is missing';
  const not = `, not ${found === null ? 'empty' : JSON.stringify(found).slice(0, 60)}`;
  const limit = (side: string, bound: unknown, origin: string): string =>
    origin === 'array' || origin === 'string'
      ? `must have a length of ${side} ${bound}`
      : `must be ${side} ${bound}${not}`;
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${not}`;
    case 'too_small':
      return limit(issue.inclusive === false ? 'more than' : 'at least', issue.minimum, issue.origin);
    case 'too_big':
      return limit(issue.inclusive === false ? 'less than' : 'at most', issue.maximum, issue.origin);
    case 'invalid_value':
      return `cannot be ${JSON.stringify(found)}${advice(typeof found === 'string' ? found : '', issue.values.map(String))}`;
    default:
      return `is not valid: ${issue.message}`;
  }
}
