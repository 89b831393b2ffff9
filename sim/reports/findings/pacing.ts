import { COMEBACK } from '../../engine/comeback.js';
import { behindFlagOf } from '../../plan/description.js';
import type { Histogram } from '../../stats/histogram.js';
import { type Mean, type Rate, rateOf, zFor } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { counted, lengthUnit, listed, type Noun, percentWithRange } from '../format.js';
import type { Tally } from '../tally.js';
import type { Evidence, Finding, FindingKind } from './evidence.js';

const PERCENTILES = [5, 25, 50, 75, 95];
/** Ours: a very early finish takes less than this share of the median length. */
const EARLY = 1 / 3;

/** An end is `null` where there are too few games to bound it. */
interface Percentile extends Pick<Mean, 'low' | 'high'> {
  readonly percentile: number;
  readonly value: number;
}

export interface Pacing extends Finding {
  /** Of the measure that says how long a game is. Empty if there is none. */
  readonly percentiles: readonly Percentile[];
  /** The games shorter than `under`. `null` unless lengths vary. */
  readonly early: (Rate & { readonly under: number }) | null;
  readonly comebacks: Comebacks | null;
}

interface Comebacks extends Recoveries {
  readonly after: string;
  /** The games in which any side fell behind. `won` and `drawn` are out of those, by the best that any such side did. */
  readonly behind: Rate;
  /** Out of the times that a side of the field fell behind. `null` if the run did not store who did. */
  readonly perSide: Recoveries | null;
  /** The same for those it played against, if it did not play among itself. */
  readonly against: Recoveries | null;
}

interface Recoveries {
  readonly won: Rate;
  readonly drawn: Rate;
}

const withRange = (rate: Rate): string => percentWithRange(rate.rate, rate);

export const PACING: FindingKind<Pacing> = { heading: 'Pacing', find: pacingOf };

function pacingOf({ tally }: Evidence): Pacing {
  const { noun } = tally.plan.description;
  const unit = lengthUnit(tally.plan.description);
  const bins = unit === undefined ? [] : tally.lengths.bins();
  const percentiles = bins.length === 0 ? [] : PERCENTILES.map((each) => percentileOf(bins, tally.games, each));
  const median = percentiles.find(({ percentile }) => percentile === 50)?.value ?? 0;
  const whole = bins.every(({ value }) => Number.isInteger(value));
  const under = whole ? Math.ceil(EARLY * median) : Number((EARLY * median).toPrecision(2));
  const shorter = sumOf(bins.filter(({ value }) => value < under).map(({ count }) => count));
  const early = median > 0 && bins.length > 1 ? { under, ...rateOf(shorter, tally.games) } : null;
  const comebacks = comebacksOf(tally);

  const lengths = (): string[] => {
    if (unit === undefined) return ['Lengths are not counted: this mode has no "length", which would unlock them.'];
    if (bins.length === 1) return [`Every ${noun[0]} was the same length, in ${unit}: ${median}.`];
    const [ranks, values] = [listed(PERCENTILES.map((each) => `${each}th`)), listed(percentiles.map(percentileText))];
    const spread = `In ${unit}, the ${ranks} percentiles of length are ${values}.`;
    return early ? [spread, earlySentence(early, `in under ${under} ${unit}`, noun)] : [spread];
  };
  const notes = [
    bins.length > 1 && 'Very early means under a third of the median length (our threshold).',
    comebacks && `A comeback is a win after ${comebacks.after}.`,
  ];
  const sentences = [...lengths(), comebackSentence(comebacks, noun)];
  return { sentences, note: notes.filter(Boolean).join(' ') || null, percentiles, early, comebacks };
}

/** The interval is the values at whose ranks the percentile could lie. */
function percentileOf(bins: ReturnType<Histogram['bins']>, games: number, percentile: number): Percentile {
  const at = (rank: number): number | null => {
    let left = rank;
    for (const { value, count } of bins) {
      left -= count;
      if (left <= 0) return rank > 0 ? value : null;
    }
    return null;
  };
  const rank = (percentile * games) / 100;
  const reach = zFor(0.95) * Math.sqrt(rank * (1 - percentile / 100)) + 0.5;
  const [low, high] = [at(Math.round(rank - reach)), at(Math.round(rank + reach + 0.5))];
  return { percentile, value: at(rank) as number, low, high };
}

function percentileText({ value, low, high }: Percentile): string {
  if (low === null || high === null) return `roughly ${value}`;
  return low === high ? `${value}` : `${value} (${low}–${high})`;
}

function earlySentence(early: Rate, length: string, noun: Noun): string {
  if (early.count === 0) return `None of ${counted(early.of, noun)} finished very early.`;
  return `${withRange(early)} of ${noun[1]} finish very early, ${length}.`;
}

function comebacksOf(tally: Tally): Comebacks | null {
  const [after, behindFlag] = [tally.plan.description.comeback, behindFlagOf(tally.plan.description)];
  if (after === undefined) return null;
  const [, failed, drawn, won] = tally.categoryCounts(COMEBACK.name);
  const behind = failed + drawn + won;
  const recoveriesOf = (sides: 'field' | 'against'): Recoveries | null =>
    behindFlag === undefined || tally.placesOf(sides === 'against').length === 0
      ? null
      : { won: tally.rateWhen(behindFlag, sides, 'wins'), drawn: tally.rateWhen(behindFlag, sides, 'draws') };
  return {
    after,
    behind: rateOf(behind, tally.games),
    won: rateOf(won, behind),
    drawn: rateOf(drawn, behind),
    perSide: recoveriesOf('field'),
    against: recoveriesOf('against'),
  };
}

function comebackSentence(comebacks: Comebacks | null, noun: Noun): string {
  if (comebacks === null)
    return 'Comebacks are not counted: this mode has no "comeback", which would say what it is to be behind.';
  const { behind, won, perSide, against } = comebacks;
  if (behind.count === 0) return `No side fell behind in ${counted(behind.of, noun)}, so none came back.`;
  const draws = ({ drawn }: Recoveries): string => (drawn.count === 0 ? '' : `, and draws ${withRange(drawn)}`);
  const often = `Some side falls behind in ${withRange(behind)} of ${noun[1]}.`;
  if (perSide === null)
    return `${often} One or another of them wins ${withRange(won)} of those ${noun[1]}${draws(comebacks)}.`;
  const recovering = (who: string, rates: Recoveries | null): string =>
    rates?.won.of
      ? `${who} that falls behind comes back to win ${withRange(rates.won)} of the time${draws(rates)}. `
      : '';
  return `${recovering(against ? 'A side of the field' : 'A side', perSide)}${recovering('An opponent', against)}${often}`;
}
