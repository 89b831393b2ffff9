import { InputError } from '../../../engine/errors.js';
import type { Plan } from '../../../plan/plan.js';
import { unknown } from '../../../plan/suggest.js';
import { playersAlike } from '../../changes/changes.js';
import { Ledger } from '../../changes/ledger.js';
import { measureSeries, outcomeSeries } from '../../changes/series.js';
import { hasGap } from '../compare/gap.js';
import { type Curve, entrantCurve, GAP_CURVE, isEntrant } from './curves.js';

export const ledgerOf = (plan: Plan): Ledger => new Ledger(plan, [...outcomeSeries(plan), ...measureSeries(plan)]);

/** Every curve that any of the plans has. The first is the one that says most about the balance. */
export function curvesOf(plans: readonly Plan[], show?: string): Curve[] {
  const ledgers = plans.map(ledgerOf);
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
