import type { Seat } from '../api/contract.js';

/** The first nodes are the ends of the game, as seat 0 sees them. Its start comes next. */
export const WIN = 0;
export const DRAW = 1;
export const LOSS = 2;
export const START = 3;

/** The seat of a node where only dice decide. */
export const NOBODY = -1;

/** The trail of a position between steps. */
export const NO_TRAIL = 0;

const FIRST_SIZE = 4096;

/** Stands for the dice and choices that led to a decision in the middle of a step. */
export function trailCode(trail: readonly number[]): number {
  let code = NO_TRAIL;
  for (const entry of trail) code = Math.imul(((code ^ (code >>> 15)) << 1) + 2 * entry + 1, 0x85ebca6b);
  return code;
}

/** The same array if it has this index, and otherwise a longer copy. */
export function withRoom<Numbers extends Int32Array | Float64Array>(array: Numbers, index: number): Numbers {
  if (index < array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(2 * index);
  longer.set(array);
  return longer;
}

/**
 * A game laid out in typed arrays. A node is a position, or a decision in the middle of a step. It has an arm for each
 * option, or one arm if nobody chooses; an arm has an edge to each node that the dice can then lead to.
 */
export class Graph {
  nodes = START;
  seat = new Int32Array(FIRST_SIZE);
  trail = new Int32Array(FIRST_SIZE);
  firstArm = new Int32Array(FIRST_SIZE);
  endArm = new Int32Array(FIRST_SIZE);

  arms = 0;
  /** An arm's edges end where the next arm's begin. */
  firstEdge = new Int32Array(FIRST_SIZE);

  edges = 0;
  target = new Int32Array(FIRST_SIZE);
  chance = new Float64Array(FIRST_SIZE);

  /** By node: just past the latest edge into it, so that paths with the same end can share an edge. */
  private latestEdge = new Int32Array(FIRST_SIZE);

  /** About how much memory a solution takes, counting what is worked out for each node and arm. */
  get bytes(): number {
    return 120 * this.nodes + 50 * this.arms + 12 * this.edges;
  }

  addNode(trail: number): number {
    const node = this.nodes++;
    if (node === this.seat.length) {
      this.seat = withRoom(this.seat, node);
      this.trail = withRoom(this.trail, node);
      this.firstArm = withRoom(this.firstArm, node);
      this.endArm = withRoom(this.endArm, node);
      this.latestEdge = withRoom(this.latestEdge, node);
    }
    this.trail[node] = trail;
    return node;
  }

  addArms(node: number, seat: Seat, count: number): void {
    this.seat[node] = seat;
    this.firstArm[node] = this.arms;
    this.arms += count;
    this.endArm[node] = this.arms;
    this.firstEdge = withRoom(this.firstEdge, this.arms);
  }

  /** Arms must be given their edges in order. */
  addEdge(arm: number, target: number, chance: number): void {
    const latest = this.latestEdge[target];
    if (latest > this.firstEdge[arm]) {
      this.chance[latest - 1] += chance;
      return;
    }
    const edge = this.edges++;
    if (edge === this.target.length) {
      this.target = withRoom(this.target, edge);
      this.chance = withRoom(this.chance, edge);
    }
    this.target[edge] = target;
    this.chance[edge] = chance;
    this.latestEdge[target] = edge + 1;
    this.firstEdge[arm + 1] = edge + 1;
  }
}
