export const ABSENT = -1;

/** A hash table from a position's key to a number. It is plain data, so threads can share it and files hold it. */
export interface PositionIndex {
  readonly keys: Float64Array;
  readonly values: Int32Array;
}

/** `size` is a power of two. */
export function emptyIndex(size: number): PositionIndex {
  return { keys: new Float64Array(size), values: new Int32Array(size).fill(ABSENT) };
}

/** Where a key is, or where it would go. */
function slotOf({ keys, values }: PositionIndex, key: number): number {
  const mask = values.length - 1;
  let slot = Math.imul(key ^ Math.imul(key * 2 ** -32, 0x85ebca6b), 0x9e3779b1) >>> Math.clz32(mask);
  while (values[slot] !== ABSENT && keys[slot] !== key) slot = (slot + 1) & mask;
  return slot;
}

export function lookUp(index: PositionIndex, key: number): number {
  return index.values[slotOf(index, key)];
}

export function put(index: PositionIndex, key: number, value: number): void {
  const slot = slotOf(index, key);
  index.keys[slot] = key;
  index.values[slot] = value;
}

export function doubled({ keys, values }: PositionIndex): PositionIndex {
  const larger = emptyIndex(2 * values.length);
  for (let slot = 0; slot < values.length; slot++) if (values[slot] !== ABSENT) put(larger, keys[slot], values[slot]);
  return larger;
}
