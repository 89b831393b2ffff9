import { boundsOf, changeBounds, type Sample, widthOf } from './bounds.js';
import type { Interval } from './intervals.js';

export type Verdict = 'pass' | 'fail' | 'inconclusive';

/** Is a figure from `min` to `max`? With a `baseline`, it is asked of the figure's change since then. */
export interface Question {
  readonly min: number;
  readonly max: number;
  /** An interval this narrow settles the question, unless the truth is closer than this to `min` or `max`. */
  readonly margin: number;
  readonly baseline?: Sample | undefined;
}

export interface Answer extends Interval {
  readonly verdict: Verdict;
  readonly sample: Sample;
  /** Whether the interval is nearly as narrow as the baseline's noise allows. */
  readonly atNoiseFloor: boolean;
}

/** A baseline is played until its interval is this share of the margin, and is too noisy above the second. */
const BASELINE_WIDTH = { aim: 0.5, most: 0.85 };
const MOST_GAMES = 1e12;

export function driftQuestion(baseline: Sample, tolerance: number): Question {
  return { min: -tolerance, max: tolerance, margin: tolerance, baseline };
}

export function makesBaseline(sample: Sample, tolerance: number, z: number): boolean {
  return widthOf(boundsOf(sample, z)) <= BASELINE_WIDTH.aim * tolerance;
}

export function tooNoisy(baseline: Sample, tolerance: number, z: number): boolean {
  return widthOf(boundsOf(baseline, z)) > BASELINE_WIDTH.most * tolerance;
}

/** Passes if the whole interval is in the range, and fails if none of it is. */
export function answer(question: Question, sample: Sample, z: number): Answer {
  const { min, max, margin, baseline } = question;
  const interval = baseline ? changeSince(baseline, sample, z) : { ...boundsOf(sample, z), atNoiseFloor: false };
  const { low, high } = interval;
  // No interval fits inside "never" or "always", so a figure that has not once varied is taken at its word.
  const steady = baseline === undefined && high - low <= margin && neverVaried(sample);
  const inside = steady ? sample.mean >= min && sample.mean <= max : low >= min && high <= max;
  return { verdict: inside ? 'pass' : high < min || low > max ? 'fail' : 'inconclusive', sample, ...interval };
}

/** About how many games in all would settle a question that `games` left open; `null` if no sensible number would. */
export function gamesToSettle(question: Question, open: Answer, games: number, z: number): number | null {
  // An estimate this rough says nothing of how near the limit the truth is, so the aim is one as narrow as the margin.
  const rough = widthOf(open) > 2 * question.margin;
  for (let more = games * 1.1; more <= MOST_GAMES; more *= 1.1) {
    const then = answer(question, { ...open.sample, count: (Math.max(1, open.sample.count) * more) / games }, z);
    if (rough && widthOf(then) <= question.margin) return Number(more.toPrecision(2));
    // Doubled, because the estimate is as likely as not to move towards the limit.
    if (!rough && then.verdict !== 'inconclusive') return Number((2 * more).toPrecision(2));
    if (then.atNoiseFloor) break;
  }
  return null;
}

function neverVaried({ mean, deviation }: Sample): boolean {
  return deviation === undefined ? mean === 0 || mean === 1 : deviation === 0;
}

function changeSince(baseline: Sample, sample: Sample, z: number): Interval & { atNoiseFloor: boolean } {
  // The baseline has seen rare, large values that the first games may not have.
  const deviation = sample.deviation === undefined ? undefined : Math.max(sample.deviation, baseline.deviation ?? 0);
  const before = { mean: baseline.mean, ...boundsOf(baseline, z) };
  const after = { mean: sample.mean, ...boundsOf({ ...sample, deviation }, z) };
  return { ...changeBounds(before, after), atNoiseFloor: widthOf(after) <= widthOf(before) / 2 };
}
