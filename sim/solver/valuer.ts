import { type Graph, NOBODY, START } from './graph.js';
import { unsolvable } from './solvable.js';

/** A sweep that changes no value by more than this is the last. */
const SETTLED = 1e-11;
/** An option must be this much better to replace the one in hand, so a tie never swaps progress for standing still. */
const BETTER = 1e-10;
const MOST_SWEEPS = 1e7;
const MOST_UPDATES = 2e9;

/** A way of playing, as the chance of taking each arm. */
export type Weights = Float64Array;

/** What seat 0's win, draw and loss are each worth. Play that never ends is worth 0. */
type EndValues = readonly [win: number, draw: number, loss: number];

/** Value iteration, a group of nodes at a time, from the end of the game back to its start. */
export class Valuer {
  readonly components: Components;
  /** By arm: the part of its value that comes from leaving the group, which need be added up only once. */
  private readonly exitValues: Float64Array;

  constructor(readonly graph: Graph) {
    this.components = componentsOf(graph);
    this.exitValues = new Float64Array(graph.arms);
  }

  /** Each node's P(win) − P(loss) when seat 0 raises it and seat 1 lowers it, and the option that does so. */
  perfect(): { values: Float64Array; options: Int32Array } {
    const options = new Int32Array(this.graph.nodes);
    const values = this.settle([1, 0, -1], undefined, (values, from, to) => this.sweepBest(values, from, to, options));
    return { values, options };
  }

  /** Each node's mean payoff when the seats play in these ways. */
  expected(players: readonly Weights[], payoffs: EndValues): Float64Array {
    return this.settle(payoffs, players, (values, from, to) => this.sweepMean(values, from, to, players));
  }

  /** What some of an arm's edges add to its value. */
  along(values: Float64Array, fromEdge: number, toEdge: number): number {
    const { target, chance } = this.graph;
    let sum = 0;
    for (let edge = fromEdge; edge < toEdge; edge++) sum += chance[edge] * values[target[edge]];
    return sum;
  }

  private settle(
    payoffs: EndValues,
    players: readonly Weights[] | undefined,
    sweep: (values: Float64Array, from: number, to: number) => number,
  ): Float64Array {
    const { ends } = this.components;
    const values = new Float64Array(this.graph.nodes);
    values.set(payoffs);
    for (let group = 0, from = 0; group < ends.length; from = ends[group++]) {
      const to = ends[group];
      this.valueExits(values, from, to, players);
      for (let sweeps = 0; sweep(values, from, to) > SETTLED; sweeps++) {
        if (sweeps > MOST_SWEEPS || sweeps * (to - from) > MOST_UPDATES) {
          throw unsolvable('its odds do not settle, as play can go round in circles almost for ever');
        }
      }
    }
    return values;
  }

  private valueExits(values: Float64Array, from: number, to: number, players: readonly Weights[] | undefined): void {
    const { seat, firstArm, endArm, firstEdge } = this.graph;
    const { order, firstExit } = this.components;
    for (let place = from; place < to; place++) {
      const node = order[place];
      const weights = players === undefined || seat[node] === NOBODY ? undefined : players[seat[node]];
      for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
        if (weights !== undefined && weights[arm] === 0) continue;
        this.exitValues[arm] = this.along(values, firstExit[arm], firstEdge[arm + 1]);
      }
    }
  }

  private armValue(values: Float64Array, arm: number): number {
    return this.exitValues[arm] + this.along(values, this.graph.firstEdge[arm], this.components.firstExit[arm]);
  }

  private sweepBest(values: Float64Array, from: number, to: number, options: Int32Array): number {
    const { seat, firstArm, endArm } = this.graph;
    let change = 0;
    for (let place = from; place < to; place++) {
      const node = this.components.order[place];
      const sign = seat[node] === 1 ? -1 : 1;
      const inHand = firstArm[node] + options[node];
      let best = sign * this.armValue(values, inHand);
      for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
        if (arm === inHand) continue;
        const value = sign * this.armValue(values, arm);
        if (value > best + BETTER) {
          best = value;
          options[node] = arm - firstArm[node];
        }
      }
      change = Math.max(change, Math.abs(sign * best - values[node]));
      values[node] = sign * best;
    }
    return change;
  }

  private sweepMean(values: Float64Array, from: number, to: number, players: readonly Weights[]): number {
    const { seat, firstArm, endArm } = this.graph;
    let change = 0;
    for (let place = from; place < to; place++) {
      const node = this.components.order[place];
      let mean = 0;
      if (seat[node] === NOBODY) mean = this.armValue(values, firstArm[node]);
      else {
        const weights = players[seat[node]];
        for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
          if (weights[arm] !== 0) mean += weights[arm] * this.armValue(values, arm);
        }
      }
      change = Math.max(change, Math.abs(mean - values[node]));
      values[node] = mean;
    }
    return change;
  }
}

/** The groups of nodes that can lead back to each other. A group leads only to itself and to earlier groups. */
interface Components {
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
function componentsOf(graph: Graph): Components {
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
