import { boundsOf, changeBounds, type Sample, widthOf, zForRisk } from './bounds.js';
import { type Interval, zFor } from './intervals.js';

export type TestVerdict = 'pass' | 'fail' | 'inconclusive';

/** Is a figure from `min` to `max`? With a `baseline`, it is asked of the figure's change since then. */
export interface RangeTest {
  readonly min: number;
  readonly max: number;
  /** An interval this narrow settles the question, unless the truth is closer than this to `min` or `max`. */
  readonly margin: number;
  readonly baseline?: Sample | undefined;
}

export interface TestResult extends Interval {
  readonly verdict: TestVerdict;
  readonly sample: Sample;
  /** Whether the interval is nearly as narrow as the baseline's noise allows. */
  readonly atNoiseFloor: boolean;
}

/** A baseline is played until its interval is this share of the margin, and is too noisy above the second. */
const BASELINE_WIDTH = { aim: 0.5, most: 0.85 };
const MOST_GAMES = 1e12;

export function driftQuestion(baseline: Sample, tolerance: number): RangeTest {
  return { min: -tolerance, max: tolerance, margin: tolerance, baseline };
}

export function makesBaseline(sample: Sample, tolerance: number, z: number): boolean {
  return widthOf(boundsOf(sample, z)) <= BASELINE_WIDTH.aim * tolerance;
}

export function tooNoisy(baseline: Sample, tolerance: number, z: number): boolean {
  return widthOf(boundsOf(baseline, z)) > BASELINE_WIDTH.most * tolerance;
}

/** Passes if the whole interval is in the range, and fails if none of it is. */
export function testRange(question: RangeTest, sample: Sample, z: number): TestResult {
  const { min, max, margin, baseline } = question;
  const interval = baseline ? changeSince(baseline, sample, z) : { ...boundsOf(sample, z), atNoiseFloor: false };
  const { low, high } = interval;
  // No interval fits inside "never" or "always", so a figure that has not once varied is taken at its word.
  const steady = baseline === undefined && high - low <= margin && neverVaried(sample);
  const inside = steady ? sample.mean >= min && sample.mean <= max : low >= min && high <= max;
  return { verdict: inside ? 'pass' : high < min || low > max ? 'fail' : 'inconclusive', sample, ...interval };
}

/** About how many games in all would settle a question that `games` left open; `null` if no sensible number would. */
export function gamesToSettle(question: RangeTest, open: TestResult, games: number, z: number): number | null {
  // An estimate this rough says nothing of how near the limit the truth is, so the aim is one as narrow as the margin.
  const rough = widthOf(open) > 2 * question.margin;
  for (let more = games * 1.1; more <= MOST_GAMES; more *= 1.1) {
    const then = testRange(question, { ...open.sample, count: (Math.max(1, open.sample.count) * more) / games }, z);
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

const FIRST_LOOK = 500;
const GROWTH = 1.25;
/** While the verdict hangs on an open question, its interval is narrowed to this share of its margin. */
const EXTRA_EFFORT = 0.7;

/** The game counts at which to decide: whole cycles, at least one, growing by a quarter up to `limit`. */
export function looksUpTo(limit: number, cycle: number): number[] {
  const last = Math.max(1, Math.floor(limit / cycle));
  const looks: number[] = [];
  for (let cycles = Math.ceil(FIRST_LOOK / cycle); cycles < last; cycles = Math.ceil(cycles * GROWTH)) {
    looks.push(cycles * cycle);
  }
  return [...looks, last * cycle];
}

/** Shares a risk evenly, so that the intervals of all questions at all looks hold together (Bonferroni). */
export function zForLooks(risk: number, questions: number, looks: number): number {
  return zForRisk(risk / (questions * looks));
}

/** Some questions, put again at each look to all the games so far. */
export class SequentialTest {
  /** Each question's answer at the latest look that settled it, or else at the latest look. */
  readonly answers: TestResult[] = [];

  constructor(
    private readonly questions: readonly RangeTest[],
    private readonly z: number,
  ) {}

  /** Takes a sample for each question. */
  look(samples: readonly Sample[]): void {
    this.questions.forEach((question, place) => {
      const [earlier, now] = [this.answers.at(place), testRange(question, samples[place], this.z)];
      const keep = earlier !== undefined && !isOpen(earlier) && isOpen(now);
      this.answers[place] = keep ? earlier : now;
    });
  }

  get settled(): boolean {
    return !this.answers.some(isOpen);
  }

  /** Whether all that is still open lies so near a limit that more games are not worth playing. */
  get exhausted(): boolean {
    const share = this.answers.some(({ verdict }) => verdict === 'fail') ? 1 : EXTRA_EFFORT;
    return this.answers.every(
      (each, place) => !isOpen(each) || each.atNoiseFloor || widthOf(each) <= share * this.questions[place].margin,
    );
  }
}

const isOpen = ({ verdict }: TestResult): boolean => verdict === 'inconclusive';

/** That of a fair coin: no score from 0 to 1 varies more. A paired difference of scores can reach 1. */
const MOST_VARIANCE_OF_A_SCORE = 1 / 4;
const STEPS = 32;
/** An early streak makes an interval narrow and wrong at once, so there is no look until streaks have evened out. */
const [FIRST_STEP, FEWEST_VALUES] = [2, 1000];

/**
 * The counts of values at which to ask whether a 95% interval has come down to a half-width. The last is enough
 * whatever the values are. Stopping on an interval's width, never on where it lies, keeps its confidence.
 */
export function looksAt(halfWidth: number, mostVariance: number = MOST_VARIANCE_OF_A_SCORE): number[] {
  const enough = Math.ceil(mostVariance * (zFor(0.95) / halfWidth) ** 2);
  const steps = Array.from({ length: STEPS - FIRST_STEP }, (_, step) =>
    Math.ceil(((FIRST_STEP + step) * enough) / STEPS),
  );
  return [...steps.filter((count) => count >= FEWEST_VALUES), enough];
}
