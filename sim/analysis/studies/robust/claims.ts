import { COMEBACK } from '../../../engine/comeback.js';
import type { Ledger } from '../../changes/ledger.js';
import { SCORE } from '../../changes/series.js';
import { percent } from '../../format.js';
import { namesIn } from '../../shown-names.js';
import { hasGap } from '../compare/gap.js';
import { type Claim, estimateOf, judge, type Quantity } from './claim.js';

/** Entrants that cannot be told apart share an end of the ranking, up to this many. */
const MOST_TIED = 3;
/** A lead that only just shows would be lost in the noise of most readings, so it must show over this many tries. */
const CAUTION = 10;

/** What some games suggest. Who is best and worst is always asked; the rest only where it is clear, or there is no more. */
export function claimsFrom(ledger: Ledger): Claim[] {
  const scores = scoreClaims(ledger);
  const others = [...seatClaims(ledger), ...categoryClaims(ledger)];
  const clear = others.filter((claim) => judge(claim, ledger, CAUTION) === 'holds');
  return [
    ...scores,
    ...others.filter((claim) => clear.includes(claim) || (scores.length === 0 && claim.kind === 'seat')),
  ];
}

function ranked(ledger: Ledger, all: readonly Quantity[]): Quantity[] {
  return all.toSorted((a, b) => estimateOf(ledger, b).mean - estimateOf(ledger, a).mean);
}

function rankedSeries(ledger: Ledger, prefix: string): Quantity[] {
  const series = ledger.series.filter(({ name }) => name.startsWith(prefix));
  return ranked(
    ledger,
    series.map(({ name, label }) => ({ name, label })),
  );
}

function scoreClaims(ledger: Ledger): Claim[] {
  const { entrants, seats, description } = ledger.plan;
  const names = namesIn(ledger.plan);
  const field = ranked(
    ledger,
    ledger.field.map((place) => ({ name: SCORE, place, label: names[place] })),
  );
  const amongItself = field.length === entrants.length && seats > 1;
  const [best, worst] = [field[0], field[field.length - 1]];
  if (!hasGap(ledger)) {
    const even = seats === 1 || description.fixedSeats ? 1 / 2 : 1 / seats;
    const above = estimateOf(ledger, best).mean > even;
    const text = `${best.label} scores ${above ? 'over' : 'under'} ${percent(even, even === 1 / 2 ? 0 : 1)}`;
    return amongItself ? [] : [{ kind: 'favoured', text, subjects: [best], rivals: [even], above, overlap: 0 }];
  }
  const overlap = amongItself ? (seats - 1) / (field.length - 1) : 0;
  const top = endClaim(ledger, 'best', field, overlap);
  if (field.length === 2) return [top];
  const text = `${best.label} is ahead of ${worst.label}`;
  const ahead: Claim = { kind: 'ahead', text, subjects: [best], rivals: [worst], above: true, overlap };
  const clear = judge(ahead, ledger, field.length * (field.length - 1)) === 'holds';
  return [top, endClaim(ledger, 'worst', field.toReversed(), overlap), ...(clear ? [ahead] : [])];
}

/** The fewest from the start of `order` that clear the rest, or failing that the first alone. */
function endClaim(ledger: Ledger, kind: 'best' | 'worst', order: readonly Quantity[], overlap: number): Claim {
  const claims = order.slice(1, 1 + MOST_TIED).map((_, last): Claim => {
    const [subjects, rivals] = [order.slice(0, last + 1), order.slice(last + 1)];
    const text = `${subjects.map(({ label }) => label).join(' or ')} is ${kind}`;
    return { kind, text, subjects, rivals, above: kind === 'best', overlap };
  });
  return claims.find((claim) => judge(claim, ledger, 1) === 'holds') ?? claims[0];
}

function seatClaims(ledger: Ledger): Claim[] {
  const [first, ...rest] = rankedSeries(ledger, 'seats.');
  return rest.slice(-1).map((last) => {
    const text = `${first.label} is ahead of ${last.label.toLowerCase()}`;
    return { kind: 'seat', text, subjects: [first], rivals: [last], above: true, overlap: 1 };
  });
}

function categoryClaims(ledger: Ledger): Claim[] {
  // Which kind of comeback is commonest is nothing that a designer would rely on.
  const measures = ledger.plan.description.measures.filter(
    ({ name, categories = [] }) => categories.length > 1 && name !== COMEBACK.name,
  );
  return measures.map(({ name }) => {
    const [first, ...rivals] = rankedSeries(ledger, `shares.${name}.`);
    const text = `“${first.label}” is the commonest`;
    return { kind: 'commonest', text, subjects: [first], rivals, above: true, overlap: 1 };
  });
}
