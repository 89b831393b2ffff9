export const ABSENT = -1;
/** The trail of a position between steps. */
export const NO_TRAIL = 0;

/** Stands for the dice and choices that led to a decision in the middle of a step. */
export function trailCode(trail: readonly number[]): number {
  let code = NO_TRAIL;
  for (const entry of trail) code = Math.imul((code ^ (code >>> 15)) + 2 * entry + 2, 0x85ebca6b) | 1;
  return code;
}

/** A hash table from a key and a trail code to a number. It is plain data, so threads can share it and files hold it. */
export interface PositionIndex {
  readonly keys: Float64Array;
  readonly trails: Int32Array;
  readonly values: Int32Array;
}

/** `size` is a power of two. */
export function emptyIndex(size: number): PositionIndex {
  return { keys: new Float64Array(size), trails: new Int32Array(size), values: new Int32Array(size).fill(ABSENT) };
}

/** Where a position is, or where it would go. */
export function slotOf({ keys, trails, values }: PositionIndex, key: number, trail: number): number {
  const mask = values.length - 1;
  const mixed = Math.imul((key | 0) ^ Math.imul(key * 2 ** -32, 0x85ebca6b) ^ trail, 0x9e3779b1);
  let slot = mixed >>> Math.clz32(mask);
  while (values[slot] !== ABSENT && (keys[slot] !== key || trails[slot] !== trail)) slot = (slot + 1) & mask;
  return slot;
}

export function lookUp(index: PositionIndex, key: number, trail: number): number {
  return index.values[slotOf(index, key, trail)];
}

export function put(index: PositionIndex, key: number, trail: number, value: number): void {
  const slot = slotOf(index, key, trail);
  index.keys[slot] = key;
  index.trails[slot] = trail;
  index.values[slot] = value;
}

export function doubled({ keys, trails, values }: PositionIndex): PositionIndex {
  const larger = emptyIndex(2 * values.length);
  for (let slot = 0; slot < values.length; slot++) {
    if (values[slot] !== ABSENT) put(larger, keys[slot], trails[slot], values[slot]);
  }
  return larger;
}
