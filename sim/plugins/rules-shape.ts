import * as z from 'zod';
import { isMapValue, type Tree, valueAt } from '../base/key-paths.js';
import { tableShapes } from '../files/sheets/table-shapes.js';
import { type Check, must, refuse } from './checks.js';

const isPlain = (value: unknown): value is Tree =>
  isMapValue(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

const isSingle = (value: unknown): boolean =>
  value === null || Number.isFinite(value) || typeof value === 'string' || typeof value === 'boolean';

const DEEPEST = 32;

/** Rules are stored with a run and sent to workers as JSON, which would quietly change anything else. */
export const plainData: Check = (value, path) => {
  if (path.length > DEEPEST) refuse(path.slice(0, 3), 'is nested too deeply, or holds itself');
  if (Array.isArray(value) || isPlain(value)) {
    for (const [key, item] of Object.entries(value)) plainData(item, [...path, key]);
  } else must('a finite number, text, true, false, a list or a plain object', isSingle)(value, path);
};

/** A schema for rules like these: the same keys and kinds of value. A list, or a table of named rows, may grow. */
export function schemaLike(defaults: unknown): z.ZodType {
  const named = tableShapes(defaults).filter(({ kind }) => kind === 'named');
  const open = new Set(named.map(({ path }) => valueAt(defaults, path)));

  function like(examples: readonly unknown[]): z.ZodType {
    if (examples.length === 0) return z.unknown();
    if (examples.every((example) => typeof example === 'number')) return z.number();
    if (examples.every((example) => typeof example === 'string')) return z.string();
    if (examples.every((example) => typeof example === 'boolean')) return z.boolean();
    if (examples.every(Array.isArray)) return z.array(like(examples.flat()));
    if (!examples.every(isMapValue)) return z.unknown();
    const fields = [...new Set(examples.flatMap(Object.keys))].map((key) => {
      const values = examples.filter((example) => Object.hasOwn(example, key)).map((example) => example[key]);
      return [key, values.length < examples.length ? like(values).optional() : like(values)];
    });
    const known = z.strictObject(Object.fromEntries(fields));
    const isOpen = examples.every((example) => open.has(example));
    return isOpen ? known.catchall(like(examples.flatMap(Object.values))) : known;
  }
  return like([defaults]);
}
