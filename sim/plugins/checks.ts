// Checks on what a plugin exports. It is mostly functions, with several ways to write each part, which schemas word badly.
import { sheetCallOf } from '../api/sheet.js';
import { InputError } from '../base/errors.js';
import { isMapValue, type KeyPath, type Tree } from '../base/key-paths.js';
import { unknown } from '../base/suggestions.js';
import { shown } from './blame.js';

/** Throws an `InputError` if the value is wrong. The path starts with the plugin's file. */
export type Check = (value: unknown, path: KeyPath) => void;

/** A check for every key of a type, so that the compiler notices when the contract grows. */
export type Checks<T> = Readonly<Record<keyof T, Check>>;

export function refuse([file, ...keys]: KeyPath, complaint: string): never {
  throw new InputError(`${file}: ${keys.join('.') || 'the default export'} ${complaint}`);
}

export function must(be: string, passes: (value: unknown) => boolean): Check {
  return (value, path) => {
    if (!passes(value))
      refuse(path, value === undefined ? `is missing; it must be ${be}` : `must be ${be}, not ${shown(value)}`);
  };
}

export const text = must('some text', (value) => typeof value === 'string' && /^[^\p{Cc}]+$/u.test(value));
export const number = must('a number', Number.isFinite);
export const flag = must('true or false', (value) => typeof value === 'boolean');
export const code = must('a function', (value) => typeof value === 'function');
export const map = must('an object', isMapValue);
export const data = must(
  'an object, a list or the path of a file',
  (value) => typeof value === 'string' || (typeof value === 'object' && value !== null),
);

export function whole(min: number, max: number): Check {
  return must(
    `a whole number from ${min} to ${max}`,
    (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  );
}

export function optional(check: Check): Check {
  return (value, path) => value === undefined || check(value, path);
}

/** For a part that may be worked out by a function, whose result is checked when it is called. */
export function orCode(check: Check): Check {
  return (value, path) => typeof value === 'function' || check(value, path);
}

export function listOf(check: Check, fewest = 0, most = Infinity): Check {
  return (value, path) => {
    must('a list', Array.isArray)(value, path);
    const { length } = value as unknown[];
    if (length < fewest || length > most) {
      const bound = fewest === most ? `exactly ${most}` : length < fewest ? `at least ${fewest}` : `at most ${most}`;
      refuse(path, `must list ${bound}, but lists ${length}`);
    }
    for (const [place, item] of (value as unknown[]).entries()) check(item, [...path, place]);
  };
}

/** A list of different texts. */
export function namesOf(fewest = 0, most = Infinity): Check {
  return (value, path) => {
    listOf(text, fewest, most)(value, path);
    const twice = (value as string[]).find((name, place, all) => all.indexOf(name) !== place);
    if (twice !== undefined) refuse(path, `lists "${twice}" twice`);
  };
}

/** A name that can be typed on the command line and in SQL. */
export const word = must(
  'a letter followed by letters, digits, - or _',
  (value) => typeof value === 'string' && /^\p{L}[\p{L}\p{N}_-]*$/u.test(value),
);

export function mapOf(check: Check): Check {
  return (value, path) => {
    map(value, path);
    for (const [key, item] of Object.entries(value as object)) {
      word(key, [...path, `"${key}"`]);
      check(item, [...path, key]);
    }
  };
}

/** An object with these keys and no others, though an instance of a class may have fields of its own. */
export function keys(checks: Readonly<Record<string, Check>>): Check {
  return (value, path) => {
    map(value, path);
    const own = Object.getPrototypeOf(value) === Object.prototype ? Object.keys(value as object) : [];
    const stray = own.find((key) => !Object.hasOwn(checks, key));
    if (stray !== undefined) refuse(path, `has an ${unknown('key', stray, Object.keys(checks))}`);
    for (const [key, check] of Object.entries(checks)) check(Reflect.get(value as object, key), [...path, key]);
  };
}

const isPlain = (value: unknown): value is Tree =>
  isMapValue(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

const isSingle = (value: unknown): boolean =>
  value === null || Number.isFinite(value) || typeof value === 'string' || typeof value === 'boolean';

const DEEPEST = 32;

/** Rules are stored with a run and sent to workers as JSON, which would quietly change anything else. */
export const plainData: Check = (value, path) => {
  if (sheetCallOf(value) !== undefined) return;
  if (path.length > DEEPEST) refuse(path.slice(0, 3), 'is nested too deeply, or holds itself');
  if (Array.isArray(value) || isPlain(value)) {
    for (const [key, item] of Object.entries(value)) plainData(item, [...path, key]);
  } else must('a finite number, text, true, false, a list or a plain object', isSingle)(value, path);
};
