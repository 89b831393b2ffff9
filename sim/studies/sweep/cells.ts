// From a plan's totals to a cell's figures, and the curves that the cells can have.
import { InputError } from '../../base/errors.js';
import { unknown } from '../../base/suggestions.js';
import type { Plan } from '../../plan/plan.js';
import { playersAlike } from '../../reports/changes/changes.js';
import { measureSeries, outcomeSeries, SCORE } from '../../reports/changes/series.js';
import { SeriesTotals } from '../../reports/changes/totals.js';
import { meanOf, scoreInterval, zFor } from '../../stats/intervals.js';
import { hasGap } from '../gap.js';
import { scoreOf } from '../plans.js';

import { type CellEntrant, type Curve, entrantCurve, GAP_CURVE, isEntrant, type SweepCell } from './result.js';

export function cellOf(values: readonly unknown[], totals: SeriesTotals): SweepCell {
  const entrants = totals.field.map((place): CellEntrant => {
    const { label, build, strategy } = totals.plan.entrants[place];
    return { label, build, strategy, ...scoreOf(totals.moments(SCORE, place)) };
  });
  const figures = totals.series
    .filter(({ perEntrant }) => !perEntrant)
    .map(({ name, kind }) => {
      const moments = totals.moments(name);
      const { low, high } = kind === 'mean' ? meanOf(moments) : scoreInterval(moments);
      return [name, { value: moments.sum / moments.count, low, high }];
    });
  return { values, games: totals.games, entrants, gap: gapOf(totals, entrants), figures: Object.fromEntries(figures) };
}

/** Noise widens the gap that is seen, so its interval comes from scores' intervals that all hold together. */
function gapOf(totals: SeriesTotals, entrants: readonly CellEntrant[]): SweepCell['gap'] {
  const ranked = entrants.filter(({ games }) => games > 0).sort((a, b) => Number(b.score) - Number(a.score));
  if (!hasGap(totals) || ranked.length === 0) return null;
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const z = zFor(1 - 0.05 / entrants.length);
  const intervals = totals.field.map((place) => scoreInterval(totals.moments(SCORE, place), z));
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
  const cellTotals = plans.map(sweepTotalsOf);
  const entrants = cellTotals.flatMap(({ plan, field }) =>
    field.map((place) => entrantCurve(plan.entrants[place].label)),
  );
  const others = cellTotals
    .flatMap(({ series }) => series)
    .flatMap(({ name, label, kind, perEntrant }) => (perEntrant ? [] : [{ name, label, kind }]));
  // Players who are all alike score alike, so only their seats can differ.
  const alike = cellTotals.every((totals) => totals.plan.seats > 1 && playersAlike(totals));
  const scores = [...(alike || cellTotals.some(hasGap) ? [GAP_CURVE] : []), ...entrants];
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
