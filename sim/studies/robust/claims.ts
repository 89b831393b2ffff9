// Claims such as "A is best": which ones some games suggest, and whether other games bear one out.
import { COMEBACK } from '../../engine/comeback.js';
import { SCORE } from '../../reports/changes/series.js';
import type { SeriesTotals } from '../../reports/changes/totals.js';
import { percent } from '../../reports/format.js';
import { namesIn } from '../../reports/shown-names.js';
import { type Interval, type Moments, scoreInterval, zFor } from '../../stats/intervals.js';
import { hasGap } from '../gap.js';

/** How a claim fares in some games. It is `open` where they cannot tell. */
export type ClaimStatus = 'holds' | 'open' | 'fails';

/** A series from 0 to 1, and the entrant if each has its own. */
interface ClaimFigure {
  readonly name: string;
  readonly place?: number;
  readonly label: string;
}

/** That one of the subjects is above all of the rivals, or below them all. */
export interface Claim {
  readonly kind: 'best' | 'worst' | 'ahead' | 'favoured' | 'seat' | 'commonest';
  readonly text: string;
  readonly subjects: readonly ClaimFigure[];
  readonly rivals: readonly (ClaimFigure | number)[];
  readonly above: boolean;
  /** The share of a subject's games that a rival is in too. */
  readonly overlap: number;
}

/** Entrants that cannot be told apart share an end of the ranking, up to this many. */
const MOST_TIED = 3;
/** A lead that only just shows would be lost in the noise of most readings, so it must show over this many tries. */
const CAUTION = 10;

/** What some games suggest. Who is best and worst is always asked; the rest only where it is clear, or there is no more. */
export function claimsFrom(totals: SeriesTotals): Claim[] {
  const scores = scoreClaims(totals);
  const others = [...seatClaims(totals), ...categoryClaims(totals)];
  const clear = others.filter((claim) => judge(claim, totals, CAUTION) === 'holds');
  return [
    ...scores,
    ...others.filter((claim) => clear.includes(claim) || (scores.length === 0 && claim.kind === 'seat')),
  ];
}

function ranked(totals: SeriesTotals, all: readonly ClaimFigure[]): ClaimFigure[] {
  return all.toSorted((a, b) => estimateOf(totals, b).mean - estimateOf(totals, a).mean);
}

function rankedSeries(totals: SeriesTotals, prefix: string): ClaimFigure[] {
  const series = totals.series.flatMap(({ name, label }) => (name.startsWith(prefix) ? { name, label } : []));
  return ranked(totals, series);
}

function scoreClaims(totals: SeriesTotals): Claim[] {
  const { entrants, seats, description } = totals.plan;
  const names = namesIn(totals.plan);
  const scores = totals.field.map((place) => ({ name: SCORE, place, label: names[place] }));
  const field = ranked(totals, scores);
  const amongItself = field.length === entrants.length && seats > 1;
  const [best, worst] = [field[0], field[field.length - 1]];
  if (!hasGap(totals)) {
    const even = seats === 1 || description.fixedSeats ? 1 / 2 : 1 / seats;
    const above = estimateOf(totals, best).mean > even;
    const text = `${best.label} scores ${above ? 'over' : 'under'} ${percent(even, even === 1 / 2 ? 0 : 1)}`;
    return amongItself ? [] : [{ kind: 'favoured', text, subjects: [best], rivals: [even], above, overlap: 0 }];
  }
  const overlap = amongItself ? (seats - 1) / (field.length - 1) : 0;
  const top = endClaim(totals, 'best', field, overlap);
  if (field.length === 2) return [top];
  const text = `${best.label} is ahead of ${worst.label}`;
  const ahead: Claim = { kind: 'ahead', text, subjects: [best], rivals: [worst], above: true, overlap };
  const clear = judge(ahead, totals, field.length * (field.length - 1)) === 'holds';
  return [top, endClaim(totals, 'worst', field.toReversed(), overlap), ...(clear ? [ahead] : [])];
}

/** The fewest from the start of `order` that clear the rest, or failing that the first alone. */
function endClaim(totals: SeriesTotals, kind: 'best' | 'worst', order: readonly ClaimFigure[], overlap: number): Claim {
  const claims = order.slice(1, 1 + MOST_TIED).map((_, last): Claim => {
    const [subjects, rivals] = [order.slice(0, last + 1), order.slice(last + 1)];
    const text = `${subjects.map(({ label }) => label).join(' or ')} is ${kind}`;
    return { kind, text, subjects, rivals, above: kind === 'best', overlap };
  });
  return claims.find((claim) => judge(claim, totals, 1) === 'holds') ?? claims[0];
}

function seatClaims(totals: SeriesTotals): Claim[] {
  const [first, ...rest] = rankedSeries(totals, 'seats.');
  return rest.slice(-1).map((last) => {
    const text = `${first.label} is ahead of ${last.label.toLowerCase()}`;
    return { kind: 'seat', text, subjects: [first], rivals: [last], above: true, overlap: 1 };
  });
}

function categoryClaims(totals: SeriesTotals): Claim[] {
  // Which kind of comeback is commonest is nothing that a designer would rely on.
  const measures = totals.plan.description.measures.filter(
    ({ name, categories = [] }) => categories.length > 1 && name !== COMEBACK.name,
  );
  return measures.map(({ name }) => {
    const [first, ...rivals] = rankedSeries(totals, `shares.${name}.`);
    const text = `“${first.label}” is the commonest`;
    return { kind: 'commonest', text, subjects: [first], rivals, above: true, overlap: 1 };
  });
}

function momentsOf(totals: SeriesTotals, { name, place }: ClaimFigure): Moments {
  // A reading may do away with a category, which then never happens.
  const counted = totals.series.some((series) => series.name === name);
  return counted ? totals.moments(name, place) : { count: totals.games, sum: 0, squares: 0 };
}

export function figureOf(totals: SeriesTotals, quantity: ClaimFigure): Interval & { value: number | null } {
  const moments = momentsOf(totals, quantity);
  return { value: moments.count === 0 ? null : moments.sum / moments.count, ...scoreInterval(moments) };
}

/** Two wins and two losses are added (Agresti and Coull), so that a short streak does not pass for certainty. */
function estimateOf(totals: SeriesTotals, quantity: ClaimFigure | number): { mean: number; error: number } {
  if (typeof quantity === 'number') return { mean: quantity, error: 0 };
  const { count, sum, squares } = momentsOf(totals, quantity);
  const mean = (sum + 2) / (count + 4);
  return { mean, error: Math.sqrt(Math.max(0, squares + 2 - (sum + 2) * mean)) / (count + 4) };
}

/**
 * A claim holds if a subject clears every rival, and fails if a rival clears every subject. Each allows for how many
 * might have, and for the number of `tries`, so that a wrong outcome comes at most one time in twenty. The error of a
 * difference takes two figures to be opposed in every game that they share.
 */
export function judge(claim: Omit<Claim, 'kind' | 'text'>, totals: SeriesTotals, tries: number): ClaimStatus {
  const [subjects, rivals] = [claim.subjects, claim.rivals].map((all) => all.map((each) => estimateOf(totals, each)));
  const clears = (leaders: typeof subjects, others: typeof subjects, direction: number): boolean => {
    const z = zFor(1 - 0.05 / tries / leaders.length);
    return leaders.some((one) =>
      others.every((other) => {
        const variance = one.error ** 2 + other.error ** 2 + 2 * claim.overlap * one.error * other.error;
        return direction * (one.mean - other.mean) > z * Math.sqrt(variance);
      }),
    );
  };
  const direction = claim.above ? 1 : -1;
  if (clears(subjects, rivals, direction)) return 'holds';
  return clears(rivals, subjects, direction) ? 'fails' : 'open';
}
