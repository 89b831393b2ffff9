const constants = new WeakSet<object>();

/** Freezes plain data right through, so that a write to it throws and no guard need look at it. */
export function constant<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !constants.has(value)) {
    constants.add(Object.freeze(value));
    Object.values(value).forEach(constant);
  }
  return value;
}

export function isChangeable(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !constants.has(value);
}
