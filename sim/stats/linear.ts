import jStat from 'jstat';

export type Vector = readonly number[];
export type Matrix = readonly Vector[];

export function dot(one: Vector, other: Vector): number {
  let total = 0;
  for (let at = 0; at < one.length; at++) total += one[at] * other[at];
  return total;
}

export const sumOf = (values: Vector): number => values.reduce((total, value) => total + value, 0);

export const transposed = (matrix: Matrix): number[][] =>
  matrix[0].map((_, column) => matrix.map((row) => row[column]));

/** Solves `matrix · x = target` by elimination. The matrix must be positive definite, so it needs no pivoting. */
export function solvePositive(matrix: Matrix, target: Vector): number[] {
  const size = target.length;
  const rows = matrix.map((row, at) => [...row, target[at]]);
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = 0; row < size; row++) {
      if (row === pivot) continue;
      const factor = rows[row][pivot] / rows[pivot][pivot];
      for (let column = pivot; column <= size; column++) rows[row][column] -= factor * rows[pivot][column];
    }
  }
  return rows.map((row, at) => row[size] / row[at]);
}

/** What is left of a vector once an orthonormal basis has explained all that it can. */
function residual(vector: Vector, basis: Matrix): number[] {
  const left = [...vector];
  for (const axis of basis) {
    const along = dot(left, axis);
    for (let at = 0; at < left.length; at++) left[at] -= along * axis[at];
  }
  return left;
}

/** An orthonormal basis for some vectors (Gram–Schmidt), extending `start`. Its length is their rank. */
export function basisOf(vectors: Matrix, start: Matrix = []): Vector[] {
  const basis = [...start];
  for (const vector of vectors) {
    const left = residual(vector, basis);
    const length = Math.sqrt(dot(left, left));
    if (length > 1e-7) basis.push(left.map((value) => value / length));
  }
  return basis;
}

/** One coefficient of a least-squares fit. */
interface Coefficient {
  /** It is the sum of these times the values. */
  readonly weights: Vector;
  /** Its variance, going by how far the values lie from the fit. */
  readonly scatter: number;
  readonly freedom: number;
}

/**
 * The coefficient of `wanted`, in a fit of `values` to it, `others` and the orthonormal `start`, from the part of it
 * that they do not explain (Frisch and Waugh). Nothing, if there is none, or no value is left over to judge the fit by.
 */
export function coefficientOf(values: Vector, wanted: Vector, others: Matrix, start: Matrix): Coefficient | undefined {
  const basis = basisOf(others, start);
  const whole = basisOf([wanted], basis);
  const freedom = values.length - whole.length;
  if (whole.length === basis.length || freedom < 1) return undefined;
  const own = residual(wanted, basis);
  const size = dot(own, own);
  const misfit = residual(values, whole);
  return { weights: own.map((part) => part / size), scatter: dot(misfit, misfit) / freedom / size, freedom };
}

/** As `zFor`, where the error is itself estimated with so many degrees of freedom. */
export function tFor(confidence: number, freedom: number): number {
  return jStat.studentt.inv((1 + confidence) / 2, freedom);
}
