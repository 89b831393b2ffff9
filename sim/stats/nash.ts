// Two-player zero-sum games. `payoffs[row][column]` is what the row player gets, and the column player loses.
import { type Constraint, solve } from 'yalps';
import { RunError } from '../base/errors.js';
import { dot, type Matrix, solvePositive, sumOf, transposed, type Vector } from './linear.js';

/** Payoffs and shares closer than this are equal. */
const TIE = 1e-9;
/** A bonus small enough only to choose among equally good mixes. */
const NUDGE = 1e-6;
const GAIN = -1;
const AT_MOST_ONE: Constraint = { max: 1 };

/** The least that a mix of rows gets, whichever column it meets. */
export function guaranteeOf(payoffs: Matrix, mix: Vector): number {
  return Math.min(...transposed(payoffs).map((column) => dot(column, mix)));
}

/** The game as the column player sees it. */
export function fromTheOtherSide(payoffs: Matrix): number[][] {
  return transposed(payoffs).map((column) => column.map((payoff) => -payoff));
}

/** A mix of rows with the best guarantee. Where there are several, any one of them. */
export function optimalMix(payoffs: Matrix): number[] {
  const row = saddleRow(payoffs);
  return row === undefined ? programmedMix(payoffs, () => 1) : payoffs.map((_, each) => +(each === row));
}

/** Of all the mixes of rows with the best guarantee, the most even. There is just one, so equal rows get equal shares. */
export function maxEntropyMix(payoffs: Matrix): number[] {
  const mix = optimalMix(payoffs);
  const value = guaranteeOf(payoffs, mix);
  if (isOnlyOptimum(payoffs, mix, value)) return mix;
  const rows = usableRows(payoffs, mix, value);
  const shares = mostEvenMix(transposed(rows.map((row) => payoffs[row].map((payoff) => payoff - value + TIE))));
  return payoffs.map((_, row) => shares[rows.indexOf(row)] ?? 0);
}

/** A row that is best unmixed, as one often is. Finding it takes no linear program. */
function saddleRow(payoffs: Matrix): number | undefined {
  const worst = payoffs.map((row) => Math.min(...row));
  const value = Math.max(...worst);
  const row = worst.indexOf(value);
  const column = payoffs[row].indexOf(value);
  return payoffs.every((other) => other[column] <= value) ? row : undefined;
}

/** The textbook program: with every payoff made a cost of 1 or more, buy as much as a budget of 1 a column allows. */
function programmedMix(payoffs: Matrix, gainOf: (row: number) => number): number[] {
  const ceiling = 1 + Math.max(...payoffs.map((row) => Math.max(...row)));
  const costs = (row: Vector): [number, number][] => row.map((payoff, column) => [column, ceiling - payoff]);
  const { status, variables } = solve<number, number>(
    {
      objective: GAIN,
      constraints: payoffs[0].map((_, column) => [column, AT_MOST_ONE] as const),
      variables: payoffs.map((row, at) => [at, [...costs(row), [GAIN, gainOf(at)] as const]] as const),
    },
    { precision: TIE / 100, includeZeroVariables: true },
  );
  if (status !== 'optimal') throw new RunError(`the linear program for a Nash mix ended as "${status}"`);
  const amounts = variables.map(([, amount]) => (amount > TIE ? amount : 0));
  const total = sumOf(amounts);
  return amounts.map((amount) => amount / total);
}

/** It is, if each side plays every one of its best replies to the other. */
function isOnlyOptimum(payoffs: Matrix, mix: Vector, value: number): boolean {
  const reply = optimalMix(fromTheOtherSide(payoffs));
  return (
    payoffs.every((row, at) => mix[at] > 0 || dot(row, reply) < value - TIE) &&
    transposed(payoffs).every((column, at) => reply[at] > 0 || dot(column, mix) > value + TIE)
  );
}

/** The rows that some optimal mix plays, found by favouring those not seen yet until no more turn up. */
function usableRows(payoffs: Matrix, first: Vector, value: number): number[] {
  const seen = new Set<number>();
  for (let mix = first; guaranteeOf(payoffs, mix) > value - TIE; ) {
    const fresh = [...mix.keys()].filter((row) => mix[row] > 0 && !seen.has(row));
    if (fresh.length === 0) break;
    for (const row of fresh) seen.add(row);
    mix = programmedMix(payoffs, (row) => (seen.has(row) ? 1 : 1 + NUDGE));
  }
  return [...seen];
}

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
function mostEvenMix(constraints: Matrix): number[] {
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
  const freeSlopes = free.map((at) => slopes[at]);
  const steps = solvePositive(curvature, freeSlopes);
  return prices.map((price, at) => steps[free.indexOf(at)] ?? price);
}
