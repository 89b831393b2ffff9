// Noticing writes to what a designer's code may only read.

const constants = new WeakSet<object>();
/** While `withoutFreezing` is at work: all that would have been frozen. */
let unfrozen: Snapshot | undefined;

/** Freezes plain data right through, so that a write to it throws and no snapshot need look at it. */
export function constant<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !constants.has(value)) {
    if (unfrozen === undefined) Object.freeze(value);
    else unfrozen.add(value);
    constants.add(value);
    Object.values(value).forEach(constant);
  }
  return value;
}

/**
 * Sets a game up with a snapshot of its constants in place of freezing them, since V8 takes its slow path for every
 * method of a frozen list.
 */
export function withoutFreezing<T>(setUp: () => T): [made: T, constants: Snapshot] {
  unfrozen = new Snapshot();
  try {
    return [setUp(), unfrozen];
  } finally {
    unfrozen = undefined;
  }
}

/** Up to here, a list is searched faster than a set is made. */
const MOST_SEARCHED = 40;

const same = (one: unknown, other: unknown): boolean => one === other || Object.is(one, other);

function contentsOf(holder: object): unknown[] {
  if (Array.isArray(holder)) return holder.slice();
  if (holder instanceof Map) return [...holder.keys(), ...holder.values()];
  if (holder instanceof Set) return [...holder];
  // Several times as fast as `Object.values`.
  const values: unknown[] = [];
  for (const key in holder) values.push(holder[key as keyof object]);
  return values;
}

function stillHolds(holder: object, before: readonly unknown[]): boolean {
  let place = 0;
  if (Array.isArray(holder)) {
    for (; place < holder.length; place++) if (!same(holder[place], before[place])) return false;
  } else if (holder instanceof Map || holder instanceof Set) {
    return stillHolds(contentsOf(holder), before);
  } else {
    for (const key in holder) if (!same(holder[key as keyof object], before[place++])) return false;
  }
  return place === before.length;
}

/** Remembers everything that can be reached from some values, to tell later whether any of it has changed. */
export class Snapshot {
  private readonly holders: object[] = [];
  private readonly contents: unknown[][] = [];
  private manyHolders: Set<object> | undefined = undefined;

  add(value: unknown): this {
    if (typeof value !== 'object' || value === null || constants.has(value) || !this.isNew(value)) return this;
    const contents = contentsOf(value);
    this.holders.push(value);
    this.contents.push(contents);
    for (let place = 0; place < contents.length; place++) {
      if (typeof contents[place] === 'object') this.add(contents[place]);
    }
    return this;
  }

  intact(): boolean {
    return this.holders.every((holder, place) => stillHolds(holder, this.contents[place]));
  }

  private isNew(value: object): boolean {
    if (this.holders.length < MOST_SEARCHED) return !this.holders.includes(value);
    this.manyHolders ??= new Set(this.holders);
    return this.manyHolders.size < this.manyHolders.add(value).size;
  }
}
