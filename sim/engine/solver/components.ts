import { type Graph, START } from './graph.js';

/** The groups of nodes that can lead back to each other. A group leads only to itself and to earlier groups. */
export interface Components {
  /** Every node that the start leads to, group by group. */
  readonly order: Int32Array;
  /** Where each group ends in `order`. */
  readonly ends: Int32Array;
  /** By arm: its edges before this stay in the group, and the rest leave it. */
  readonly firstExit: Int32Array;
}

/** Ranks above this are the groups, counting down, so that a finished node never lowers another's rank. */
const FINISHED = 2 ** 31 - 1;

/**
 * Pearce's form of Tarjan's algorithm, without recursion. Within a group a node comes after those that it leads to,
 * as far as can be, which makes values settle in few sweeps. It reorders each arm's edges.
 */
export function componentsOf(graph: Graph): Components {
  const { nodes, firstArm, endArm, firstEdge, target } = graph;
  const [rank, order, ends, held, path, nextEdge, ownRank] = Array.from({ length: 7 }, () => new Int32Array(nodes));
  rank.fill(FINISHED, 0, START);
  let [ordered, groups, holding, depth, visited] = [0, 0, 0, 0, 1];
  path[0] = START;
  nextEdge[0] = firstEdge[firstArm[START]];
  rank[START] = ownRank[0] = visited;

  while (depth >= 0) {
    const node = path[depth];
    const end = firstEdge[endArm[node]];
    let edge = nextEdge[depth];
    for (; edge < end && rank[target[edge]] !== 0; edge++) rank[node] = Math.min(rank[node], rank[target[edge]]);
    if (edge < end) {
      nextEdge[depth++] = edge;
      const next = target[edge];
      path[depth] = next;
      nextEdge[depth] = firstEdge[firstArm[next]];
      rank[next] = ownRank[depth] = ++visited;
      continue;
    }
    held[holding++] = node;
    if (rank[node] === ownRank[depth--]) {
      let first = holding - 1;
      while (first > 0 && rank[held[first - 1]] >= rank[node]) first--;
      for (let place = first; place < holding; place++) {
        order[ordered++] = held[place];
        rank[held[place]] = FINISHED - 1 - groups;
      }
      holding = first;
      ends[groups++] = ordered;
    }
  }
  const reached = order.subarray(0, ordered);
  return { order: reached, ends: ends.subarray(0, groups), firstExit: putExitsLast(graph, reached, rank) };
}

function putExitsLast(graph: Graph, order: Int32Array, group: Int32Array): Int32Array {
  const { firstArm, endArm, firstEdge, target, chance } = graph;
  const firstExit = new Int32Array(graph.arms);
  for (let place = 0; place < order.length; place++) {
    const node = order[place];
    for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
      let exit = firstEdge[arm];
      for (let edge = exit; edge < firstEdge[arm + 1]; edge++) {
        const to = target[edge];
        if (group[to] !== group[node]) continue;
        const itsChance = chance[edge];
        target[edge] = target[exit];
        chance[edge] = chance[exit];
        target[exit] = to;
        chance[exit++] = itsChance;
      }
      firstExit[arm] = exit;
    }
  }
  return firstExit;
}
