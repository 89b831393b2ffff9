import { type Graph, NO_TRAIL, trailCode } from './graph.js';
import { ABSENT, lookUp, type PositionIndex } from './position-index.js';
import { unsolvable } from './solvable.js';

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
