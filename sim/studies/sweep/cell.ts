import { InputError } from '../../base/errors.js';
import { unknown } from '../../base/suggestions.js';
import type { Plan } from '../../plan/plan.js';
import { playersAlike } from '../../reports/changes/changes.js';
import { measureSeries, outcomeSeries, SCORE } from '../../reports/changes/series.js';
import { SeriesTotals } from '../../reports/changes/totals.js';
import { type Interval, meanOf, scoreInterval, zFor } from '../../stats/intervals.js';
import { hasGap } from '../compare/gap.js';
import { type Curve, entrantCurve, GAP_CURVE, isEntrant } from './curves.js';

interface CellEntrant extends Interval {
  readonly label: string;
  readonly build: string;
  readonly strategy: string;
  readonly games: number;
  readonly score: number | null;
}

/** A figure with its 95% interval, which it lacks if it rests on one game. */
export interface Figure {
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** The results for one combination of values. */
export interface SweepCell {
  /** One for each axis. */
  readonly values: readonly unknown[];
  readonly games: number;
  readonly entrants: readonly CellEntrant[];
  /** From the highest score to the lowest. `null` where there is nobody to rank. */
  readonly gap: (Figure & { readonly best: string; readonly worst: string }) | null;
  /** By the names in the study's `figures`. */
  readonly figures: Readonly<Record<string, Figure>>;
}

export function cellOf(values: readonly unknown[], ledger: SeriesTotals): SweepCell {
  const entrants = ledger.field.map((place): CellEntrant => {
    const { label, build, strategy } = ledger.plan.entrants[place];
    const scores = ledger.moments(SCORE, place);
    const score = scores.count === 0 ? null : scores.sum / scores.count;
    return { label, build, strategy, games: scores.count, score, ...scoreInterval(scores) };
  });
  const figures = ledger.series
    .filter(({ perEntrant }) => !perEntrant)
    .map(({ name, kind }) => {
      const moments = ledger.moments(name);
      const { low, high } = kind === 'mean' ? meanOf(moments) : scoreInterval(moments);
      return [name, { value: moments.sum / moments.count, low, high }];
    });
  return { values, games: ledger.games, entrants, gap: gapOf(ledger, entrants), figures: Object.fromEntries(figures) };
}

/** Noise widens the gap that is seen, so its interval comes from scores' intervals that all hold together. */
function gapOf(ledger: SeriesTotals, entrants: readonly CellEntrant[]): SweepCell['gap'] {
  const ranked = entrants.filter(({ games }) => games > 0).sort((a, b) => Number(b.score) - Number(a.score));
  if (!hasGap(ledger) || ranked.length === 0) return null;
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const z = zFor(1 - 0.05 / entrants.length);
  const intervals = ledger.field.map((place) => scoreInterval(ledger.moments(SCORE, place), z));
  const [lows, highs] = [intervals.map(({ low }) => low), intervals.map(({ high }) => high)];
  return {
    value: Number(best.score) - Number(worst.score),
    low: Math.max(0, Math.max(...lows) - Math.min(...highs)),
    high: Math.max(...highs) - Math.min(...lows),
    best: best.label,
    worst: worst.label,
  };
}

export const sweepTotalsOf = (plan: Plan): SeriesTotals =>
  new SeriesTotals(plan, [...outcomeSeries(plan), ...measureSeries(plan)]);

/** Every curve that any of the plans has. The first is the one that says most about the balance. */
export function curvesOf(plans: readonly Plan[], show?: string): Curve[] {
  const ledgers = plans.map(sweepTotalsOf);
  const entrants = ledgers.flatMap(({ plan, field }) => field.map((place) => entrantCurve(plan.entrants[place].label)));
  const others = ledgers
    .flatMap(({ series }) => series)
    .flatMap(({ name, label, kind, perEntrant }) => (perEntrant ? [] : [{ name, label, kind }]));
  // Players who are all alike score alike, so only their seats can differ.
  const alike = ledgers.every((ledger) => ledger.plan.seats > 1 && playersAlike(ledger));
  const scores = [...(alike || ledgers.some(hasGap) ? [GAP_CURVE] : []), ...entrants];
  const curves = [...scores.filter((curve) => !alike || goesBy(curve, show)), ...others];
  return [...new Map(curves.map((curve) => [curve.name, curve])).values()];
}

const short = ({ name }: Curve): string => (name.startsWith('seats.') ? name : name.replace(/^[^.]*\./, ''));

/** A curve goes by its name, with or without the first part. */
const goesBy = (curve: Curve, show: string | undefined): boolean => curve.name === show || short(curve) === show;

export function headlineOf(curves: readonly Curve[], show: string | undefined): Curve {
  if (show === undefined) return curves[0];
  const curve = curves.find(({ name }) => name === show) ?? curves.find((each) => short(each) === show);
  if (curve !== undefined) return curve;
  const choices = [...curves.filter((each) => !isEntrant(each)), ...curves.filter(isEntrant)].map(short);
  throw new InputError(`--show: ${unknown('figure', show, choices)}`);
}
