import { isChangeable } from './constants.js';

/**
 * A text, number or flag; any other value that cannot change, such as `undefined`; a part that varies too much to spell
 * out; or an object or list with these keys.
 */
export type Shape =
  'plain' | 'fixed' | 'irregular' | { readonly list: boolean; readonly fields: ReadonlyMap<string, Shape> };

const MOST_FIELDS = 300;

const isOpaque = (value: object): boolean => value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);

/** Whether an object has just these keys, in this order. */
export function hasKeys(value: object, keys: readonly string[]): boolean {
  let place = 0;
  for (const key in value) if (key !== keys[place++]) return false;
  return place === keys.length && (place > 0 || !isOpaque(value));
}

export function shapeOf(state: unknown): Shape {
  let room = MOST_FIELDS;
  const visit = (value: unknown, ancestors: readonly unknown[]): Shape => {
    if (!isChangeable(value)) return merged('plain', value);
    if (isOpaque(value) || ancestors.includes(value) || Object.keys(value).length > room) return 'irregular';
    const entries = Object.entries(value);
    room -= entries.length;
    const fields = new Map(entries.map(([key, field]) => [key, visit(field, [...ancestors, value])]));
    return { list: Array.isArray(value), fields };
  };
  return visit(state, []);
}

/** The shape itself if it fits the value, or else one that fits both. Parts only turn irregular, so it soon settles. */
export function merged(shape: Shape, value: unknown): Shape {
  if (typeof shape === 'string') {
    if (isChangeable(value)) return 'irregular';
    return shape === 'plain' && (value === undefined || typeof value === 'object') ? 'fixed' : shape;
  }
  if (typeof value !== 'object' || value === null || isOpaque(value)) return 'irregular';
  const keys = [...shape.fields.keys()];
  const alike = Array.isArray(value) ? shape.list && value.length === keys.length : !shape.list && hasKeys(value, keys);
  if (!alike) return 'irregular';
  let changed: Map<string, Shape> | undefined;
  for (const [key, field] of shape.fields) {
    const both = merged(field, Reflect.get(value, key));
    if (both !== field) changed = new Map(changed ?? shape.fields).set(key, both);
  }
  return changed === undefined ? shape : { ...shape, fields: changed };
}
