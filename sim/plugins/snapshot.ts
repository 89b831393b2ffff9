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

function contentsOf(holder: object): readonly unknown[] {
  if (Array.isArray(holder)) return holder;
  if (holder instanceof Map) return [...holder.keys(), ...holder.values()];
  return holder instanceof Set ? [...holder] : Object.values(holder);
}

/** Remembers everything that can be reached from some values, to tell later whether any of it has changed. */
export class Snapshot {
  private readonly holders = new Set<object>();
  /** For each holder in turn, how many values it has and then the values. */
  private readonly values: unknown[] = [];

  add(value: unknown): this {
    if (typeof value !== 'object' || value === null || constants.has(value) || this.holders.has(value)) return this;
    this.holders.add(value);
    const contents = contentsOf(value);
    const first = this.values.push(contents.length);
    for (let place = 0; place < contents.length; place++) this.values.push(contents[place]);
    for (let place = first; place < first + contents.length; place++) {
      if (typeof this.values[place] === 'object') this.add(this.values[place]);
    }
    return this;
  }

  intact(): boolean {
    const { values } = this;
    let next = 0;
    for (const holder of this.holders) {
      const now = contentsOf(holder);
      if (now.length !== values[next++]) return false;
      for (let place = 0; place < now.length; place++) {
        const before = values[next++];
        if (now[place] !== before && !Object.is(now[place], before)) return false;
      }
    }
    return true;
  }
}
