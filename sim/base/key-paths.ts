/** The keys that lead to a value in nested maps and lists. */
export type KeyPath = readonly (string | number)[];

export type Tree = Record<string, unknown>;

export function isMapValue(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Some of an object's keys, in the order given. */
export function pick<T, Key extends keyof T>(from: T, ...keys: Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, Key>;
}

/** Items by a key of theirs, in the order first met. Node 20 has no `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)?.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function valueAt(tree: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (node, key) =>
      typeof node === 'object' && node !== null && Object.hasOwn(node, key) ? (node as Tree)[key] : undefined,
    tree,
  );
}

/** A copy of a tree with another value at a path that it has. */
export function withValueAt(tree: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const part = withValueAt(valueAt(tree, [key]), rest, value);
  return Array.isArray(tree) ? tree.with(Number(key), part) : { ...(tree as Tree), [key]: part };
}

/** The parts of a dotted key. Where the tree has a key with dots of its own, such as `Dr. No`, that is one part. */
export function pathOf(tree: unknown, key: string): string[] {
  const parts = key.split('.');
  const path: string[] = [];
  for (let node = tree; parts.length > 0; node = valueAt(node, path.slice(-1))) {
    const last = parts.findLastIndex((_, end) => valueAt(node, [parts.slice(0, end + 1).join('.')]) !== undefined);
    path.push(parts.splice(0, Math.max(0, last) + 1).join('.'));
    if (last < 0) break;
  }
  return [...path, ...parts];
}

/** As `pathOf`, for a key that the tree has. */
export function knownPath(tree: unknown, key: string): string[] | undefined {
  const path = pathOf(tree, key);
  return valueAt(tree, path) === undefined ? undefined : path;
}

/** Lays one tree over another: maps merge, and all else replaces. Neither is changed. */
export function overlay(base: unknown, top: unknown): unknown {
  if (!isMapValue(base) || !isMapValue(top)) return top;
  const merged = Object.entries(top).map(([key, value]) => [key, overlay(valueAt(base, [key]), value)]);
  return Object.fromEntries([...Object.entries(base), ...merged]);
}

/** Every single value in a tree, by its dotted key: `pin.2.need`. An empty list or map counts as a value. */
export function leaves(tree: unknown, prefix = ''): [key: string, value: unknown][] {
  const children = typeof tree === 'object' && tree !== null ? Object.entries(tree) : [];
  if (children.length === 0) return prefix === '' ? [] : [[prefix, tree]];
  return children.flatMap(([key, child]) => leaves(child, prefix === '' ? key : `${prefix}.${key}`));
}

/** A value that differs between two trees. */
export interface ValueChange {
  readonly key: string;
  /** Absent where the key is new, as `to` is where it is gone. */
  readonly from?: unknown;
  readonly to?: unknown;
}

export function differences(before: unknown, after: unknown): ValueChange[] {
  const [old, now] = [new Map(leaves(before)), new Map(leaves(after))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((key) => ({ key, from: old.get(key), to: now.get(key) }))
    .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
}
