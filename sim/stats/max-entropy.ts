import { dot, type Matrix, solvePositive, sumOf, transposed, type Vector } from './linear.js';

const TOLERANCE = 1e-8;
const MOST_STEPS = 200;
const SHORTEST_STEP = 1e-9;

interface Point {
  /** A multiplier for each constraint. */
  readonly prices: Vector;
  readonly mix: number[];
  readonly objective: number;
}

/**
 * The most even mix for which `constraint · mix ≥ 0` for every constraint. Some mix with no zero in it must meet them.
 * It minimises the dual, log Σ exp(prices · constraints) over prices ≥ 0, by projected Newton steps.
 */
export function mostEvenMix(constraints: Matrix): number[] {
  const byChoice = transposed(constraints);
  const pointAt = (prices: Vector): Point => {
    const logs = byChoice.map((column) => dot(column, prices));
    const highest = Math.max(...logs);
    const weights = logs.map((log) => Math.exp(log - highest));
    const total = sumOf(weights);
    return { prices, mix: weights.map((weight) => weight / total), objective: highest + Math.log(total) };
  };

  let point = pointAt(constraints.map(() => 0));
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { prices, objective } = point;
    const direction = newtonDirection(constraints, point);
    if (direction === undefined) break;
    for (let length = 1; length > SHORTEST_STEP; length /= 2) {
      const next = pointAt(prices.map((price, at) => Math.max(0, price - length * direction[at])));
      if (next.objective >= objective) continue;
      point = next;
      break;
    }
    if (point.objective === objective) break;
  }
  return point.mix;
}

/** Nothing, once the point is the least. */
function newtonDirection(constraints: Matrix, { prices, mix }: Point): number[] | undefined {
  const slopes = constraints.map((constraint) => dot(constraint, mix));
  const error = Math.max(...slopes.map((slope, at) => Math.abs(Math.min(slope, prices[at]))));
  if (error < TOLERANCE) return undefined;
  // A price that is all but 0, and falling, is only sent the rest of the way (Bertsekas).
  const free = [...slopes.keys()].filter((at) => slopes[at] <= 0 || prices[at] > error);
  const centred = free.map((at) =>
    constraints[at].map((value, choice) => (value - slopes[at]) * Math.sqrt(mix[choice])),
  );
  // Constraints may repeat each other, so the curvature needs a ridge.
  const ridge = error / 100;
  const curvature = centred.map((one, row) => centred.map((other, at) => dot(one, other) + (row === at ? ridge : 0)));
  const steps = solvePositive(
    curvature,
    free.map((at) => slopes[at]),
  );
  return prices.map((price, at) => steps[free.indexOf(at)] ?? price);
}
