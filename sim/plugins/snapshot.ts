// Noticing writes to what a designer's code may only read.

const constants = new WeakSet<object>();
/** While `withoutFreezing` is at work: all that would have been frozen. */
let unfrozen: Snapshot | undefined;

/** V8 keeps one copy of each key, and compares those by address. Other text, such as a card's name, is read through. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0];

/** Freezes plain data right through, so that a write to it throws and no snapshot need look at it. */
export function constant<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !constants.has(value)) {
    for (const [key, item] of Object.entries(value))
      if (typeof item === 'string') Reflect.set(value, key, interned(item));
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

export const isFreezing = (): boolean => unfrozen === undefined;

/** Up to here, a list is searched faster than a set is made. */
const MOST_SEARCHED = 40;

const differs = (one: unknown, other: unknown): boolean => one !== other && !Object.is(one, other);

/** What a holder holds, unless it is known by keys. */
function itemsOf(holder: object): readonly unknown[] | undefined {
  if (Array.isArray(holder)) return holder;
  if (holder instanceof Map) return [...holder.keys(), ...holder.values()];
  return holder instanceof Set ? [...holder] : undefined;
}

/** Follows each holder's values, so that one more or fewer shows. */
const END = Symbol();

/** Remembers everything that can be reached from some values, to tell later whether any of it has changed. */
export class Snapshot {
  // The lists are written over, which is faster than making them afresh for each decision.
  private readonly holders: object[] = [];
  private readonly values: unknown[] = [];
  private holderCount = 0;
  private valueCount = 0;
  private manyHolders: Set<object> | undefined = undefined;

  clear(): this {
    this.holderCount = this.valueCount = 0;
    this.manyHolders = undefined;
    return this;
  }

  add(root: unknown): this {
    let next = this.holderCount;
    for (this.meet(root); next < this.holderCount; next++) {
      const holder = this.holders[next];
      const items = itemsOf(holder);
      // Several times as fast as `Object.values`.
      if (items === undefined) for (const key in holder) this.note(holder[key as keyof object]);
      else for (let place = 0; place < items.length; place++) this.note(items[place]);
      this.note(END);
    }
    return this;
  }

  intact(): boolean {
    const { holders, values } = this;
    for (let next = 0, at = 0; next < this.holderCount; next++) {
      const holder = holders[next];
      const items = itemsOf(holder);
      if (items === undefined) {
        for (const key in holder) if (differs(holder[key as keyof object], values[at++])) return false;
      } else {
        for (let place = 0; place < items.length; place++) if (differs(items[place], values[at++])) return false;
      }
      if (values[at++] !== END) return false;
    }
    return true;
  }

  private note(value: unknown): void {
    this.values[this.valueCount++] = value;
    this.meet(value);
  }

  private meet(value: unknown): void {
    if (typeof value === 'object' && value !== null && !constants.has(value) && this.isNew(value))
      this.holders[this.holderCount++] = value;
  }

  private isNew(value: object): boolean {
    if (this.holderCount < MOST_SEARCHED) {
      for (let place = 0; place < this.holderCount; place++) if (this.holders[place] === value) return false;
      return true;
    }
    this.manyHolders ??= new Set(this.holders.slice(0, this.holderCount));
    return this.manyHolders.size < this.manyHolders.add(value).size;
  }
}
