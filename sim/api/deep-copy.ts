type Copies = Map<object, unknown>;

/**
 * A `copy` for any state made of objects, arrays, typed arrays, maps and sets. What is one object in the state is one
 * in the copy, and objects keep their classes, though not their `#private` fields.
 */
export function deepCopy<State>(state: State): State {
  return copyOf(state, new Map()) as State;
}

function copyOf(value: unknown, copies: Copies): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return copies.get(value) ?? (Array.isArray(value) ? copyArray(value, copies) : copyObject(value, copies));
}

function copyArray(items: readonly unknown[], copies: Copies): unknown[] {
  const copy = items.slice();
  copies.set(items, copy);
  for (let index = 0; index < copy.length; index++) {
    if (typeof copy[index] === 'object') copy[index] = copyOf(copy[index], copies);
  }
  return copy;
}

function copyObject(value: object, copies: Copies): object {
  const kind = Object.getPrototypeOf(value);
  const plain = kind === Object.prototype;
  if (!plain && (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value))) {
    return copyCollection(value, copies);
  }
  const copy: Record<string, unknown> = plain ? { ...value } : Object.assign(Object.create(kind), value);
  copies.set(value, copy);
  for (const key in copy) {
    const field = copy[key];
    if (typeof field === 'object') copy[key] = copyOf(field, copies);
  }
  return copy;
}

function copyCollection(value: Map<unknown, unknown> | Set<unknown> | ArrayBufferView, copies: Copies): object {
  if (value instanceof Map) {
    const copy = new Map();
    copies.set(value, copy);
    for (const [key, item] of value) copy.set(copyOf(key, copies), copyOf(item, copies));
    return copy;
  }
  if (value instanceof Set) {
    const copy = new Set();
    copies.set(value, copy);
    for (const item of value) copy.add(copyOf(item, copies));
    return copy;
  }
  const copy = Uint8Array.prototype.slice.call(value);
  copies.set(value, copy);
  return copy;
}
