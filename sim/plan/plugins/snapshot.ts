import { isChangeable } from './constants.js';

function contentsOf(holder: object): unknown[] {
  if (Array.isArray(holder)) return holder.slice();
  if (holder instanceof Map) return [...holder.keys(), ...holder.values()];
  return holder instanceof Set ? [...holder] : Object.values(holder);
}

/** Remembers everything that can be reached from some values, to tell later whether any of it has changed. */
export class Snapshot {
  private readonly contents = new Map<object, unknown[]>();

  add(value: unknown): this {
    if (!isChangeable(value) || this.contents.has(value)) return this;
    const contents = contentsOf(value);
    this.contents.set(value, contents);
    for (const item of contents) this.add(item);
    return this;
  }

  intact(): boolean {
    for (const [holder, before] of this.contents) {
      const now = Array.isArray(holder) ? holder : contentsOf(holder);
      if (now.length !== before.length) return false;
      for (let place = 0; place < now.length; place++) if (!Object.is(now[place], before[place])) return false;
    }
    return true;
  }
}
