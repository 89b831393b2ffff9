// What every look for a concern is given, what it gives back, and the sums that several share.
import { type Moments, type Rate, scoreInterval, zFor } from '../../stats/intervals.js';
import type { Findings } from '../findings/findings.js';
import { percentWithRange, pointsWithRange } from '../format.js';
import type { Tally } from '../tally.js';
import type { ChartBar, Concern, ConcernChart, ConcernKind, Figure, Limit } from './concern.js';
import type { Field } from './field.js';

export interface Case {
  readonly tally: Tally;
  readonly findings: Findings;
  readonly field: Field;
  /** Whether a filter has left out some of the run's games. */
  readonly narrowed: boolean;
}

export interface Candidate extends Omit<Concern, 'finding'>, Partial<Pick<Concern, 'finding'>> {
  /** Other concerns that would be this same fact again. */
  readonly explains?: readonly ConcernKind[];
  /** The same the other way about: this one is dropped if any of them is found. */
  readonly followsFrom?: readonly ConcernKind[];
}

/** A concern; or how large a one could hide; or why there is no telling; or nothing, if the question does not arise. */
export type Look = (given: Case) => Candidate | Limit | { readonly remark: string } | undefined;

export const scoreIn = ({ sum, count }: Moments): number => sum / count;

export const figureOf = ({ rate, low, high }: Rate): Figure => ({ value: rate ?? 0, low, high });

/** Some results under a name. */
export interface Scorer {
  readonly label: string;
  readonly record: Moments;
}

export const fromBest = <T extends Scorer>(scorers: readonly T[]): T[] =>
  scorers.filter(({ record }) => record.count > 0).sort((a, b) => scoreIn(b.record) - scoreIn(a.record));

/** The risk of a false alarm for each kind of gap. A run is searched for up to five or so, which makes 5%. */
export const RISK = 0.01;

/** Intervals that all hold at once (Bonferroni). Two sides' scores mirror each other, so they make one comparison. */
export function figuresAtOnce(scorers: readonly Scorer[], families = 1): Figure[] {
  const z = zFor(1 - RISK / (families * (scorers.length <= 2 ? 1 : scorers.length)));
  return scorers.map(({ record }) => ({ value: scoreIn(record), ...scoreInterval(record, z) }));
}

const highestOf = (figures: readonly Figure[], end: keyof Figure): number =>
  figures.reduce((most, figure) => Math.max(most, figure[end]), -Infinity);
const lowestOf = (figures: readonly Figure[], end: keyof Figure): number =>
  figures.reduce((least, figure) => Math.min(least, figure[end]), Infinity);

/** The best less the worst. Its interval holds whichever of them are truly best and worst. */
export function gapAcross(figures: readonly Figure[]): Figure {
  return {
    value: highestOf(figures, 'value') - lowestOf(figures, 'value'),
    low: Math.max(0, highestOf(figures, 'low') - lowestOf(figures, 'high')),
    high: highestOf(figures, 'high') - lowestOf(figures, 'low'),
  };
}

/** How far one is above the best of some others. */
export function leadOver(one: Figure, others: readonly Figure[]): Figure {
  const less = (own: keyof Figure, theirs: keyof Figure): number => one[own] - highestOf(others, theirs);
  return { value: less('value', 'value'), low: less('low', 'high'), high: less('high', 'low') };
}

/**
 * Of three or more, from the best: the end that is clear of all the rest, by a third of the whole gap and more than an
 * even step.
 */
export function outlierIn(figures: readonly Figure[]): 'best' | 'worst' | undefined {
  const mirrored = figures.map(({ value, low, high }) => ({ value: -value, low: -high, high: -low })).reverse();
  const [top, bottom] = [figures, mirrored].map(([first, ...rest]) => leadOver(first, rest));
  const lead = top.value >= bottom.value ? top : bottom;
  const share = Math.max(1 / 3, 1.25 / (figures.length - 1));
  if (lead.low <= 0 || lead.value <= share * gapAcross(figures).value) return undefined;
  return lead === top ? 'best' : 'worst';
}

/** What a side scores with no edge, where the sides are alike and compete. */
export function evenScoreOf(tally: Tally): number | null {
  const { seats, description, entrants } = tally.plan;
  if (seats === 1 || description.fixedSeats || tally.winTogether) return null;
  return scoreIn(tally.record([...entrants.keys()]));
}

/** Thresholds are for two seats. With four, an even share is half as large, so a gap of half the points is as bad. */
export const crowdingOf = (tally: Tally): number => (evenScoreOf(tally) === null ? 1 : tally.plan.seats / 2);

const BARS_AT_EACH_END = 4;

/** A long list keeps its two ends. */
export function scoreChart(
  of: string,
  scorers: readonly Scorer[],
  marked: readonly Scorer[],
  even: number | null,
): ConcernChart {
  const bars = scorers.map((each): ChartBar => {
    const { label, record } = each;
    return { name: label, value: scoreIn(record), ...scoreInterval(record), marked: marked.includes(each) };
  });
  const leftOut = bars.length > 2 * BARS_AT_EACH_END + 2 ? bars.length - 2 * BARS_AT_EACH_END : 0;
  return { of, measure: 'Score', unit: 'share', even, bars: bars.toSpliced(BARS_AT_EACH_END, leftOut), leftOut };
}

export const pointsText = ({ value, low, high }: Figure): string => pointsWithRange(value, low, high);

/** A threshold or a target, which is a round number: `10`, `2.5`. */
export const hundredths = (share: number): number => Number((100 * share).toPrecision(2));

export const inPoints = (share: number): string => `${hundredths(share)} point${hundredths(share) === 1 ? '' : 's'}`;

/** A limit is rounded up, so that it is never made to look tighter than it is. */
const roundedUp = (share: number): string => (Math.ceil(1000 * share - 1e-9) / 10).toFixed(1);

/** Ours: a fault that may be past its threshold is suspected if it is surely past this share of it. */
const SUSPECT_FROM = 0.5;

const isSuspect = ({ low, high }: Figure, threshold: number): boolean =>
  high > threshold && low > SUSPECT_FROM * threshold;

/** `what` puts an amount in words: `a gap of … between seats`. */
export function limitOnGap(
  kind: ConcernKind,
  figure: Figure,
  threshold: number,
  what: (amount: string) => string,
): Limit {
  const suspicion = `There is ${what(pointsText(figure))}, which may be past our threshold of ${inPoints(threshold)}.`;
  const text = what(`${roundedUp(figure.high)} points`);
  return { kind, figure, threshold, text, suspicion: isSuspect(figure, threshold) ? suspicion : null };
}

/** `which` follows the rate: `of bouts drawn`. */
export function limitOnRate(kind: ConcernKind, figure: Figure, threshold: number, which: string): Limit {
  const rate = `${percentWithRange(figure.value, figure)} ${which}`;
  const suspicion = `This run has ${rate}, which may be past our threshold of ${hundredths(threshold)}%.`;
  const text = `${roundedUp(figure.high)}% ${which}`;
  return { kind, figure, threshold, text, suspicion: isSuspect(figure, threshold) ? suspicion : null };
}
