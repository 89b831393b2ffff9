import jStat from 'jstat';
import { basisOf, dot, type Matrix, residual, type Vector } from './linear.js';

/** One coefficient of a least-squares fit. */
export interface Coefficient {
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
