// Perfect play as plain data, and the hash table that finds a position in it.
import { type Graph, NO_TRAIL, trailCode } from './graph.js';
import { unsolvable } from './solvable.js';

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

/**
 * The option that perfect play takes at every decision, as plain data. A key leads to a place in `decisions`. From there
 * come pairs of a trail's code and an option, for the decisions of that step; the last has `NO_TRAIL`.
 */
export interface Policy extends PositionIndex {
  readonly decisions: Int32Array;
}

/** `index` gives each key's node, and `options` each node's option. */
export function policyOf(graph: Graph, index: PositionIndex, options: Int32Array): Policy {
  const { trail, firstArm, endArm, firstEdge, target } = graph;
  const decisions = new Int32Array(2 * graph.nodes);
  const codes = new Set<number>();
  let length = 0;
  const write = (node: number): void => {
    for (let edge = firstEdge[firstArm[node]]; edge < firstEdge[endArm[node]]; edge++) {
      const code = trail[target[edge]];
      if (code === NO_TRAIL) continue;
      // Two trails of one step are likely to share a code only when there are tens of thousands of them.
      if (codes.has(code)) throw unsolvable('one step holds too many decisions; split it into smaller steps');
      codes.add(code);
      write(target[edge]);
    }
    decisions[length++] = trail[node];
    decisions[length++] = options[node];
  };
  const values = index.values.map((node) => {
    if (node === ABSENT) return ABSENT;
    const first = length;
    if (codes.size > 0) codes.clear();
    write(node);
    return first;
  });
  return { keys: index.keys, values, decisions };
}

/** The option at the decision that a trail has led to from the position with this key, or `ABSENT`. */
export function optionIn(policy: Policy, key: number, trail: readonly number[]): number {
  const { decisions } = policy;
  const code = trailCode(trail);
  let place = lookUp(policy, key);
  if (place === ABSENT) return ABSENT;
  while (decisions[place] !== code && decisions[place] !== NO_TRAIL) place += 2;
  return decisions[place] === code ? decisions[place + 1] : ABSENT;
}
