import type { SeriesTotals } from '../../reports/changes/totals.js';
import { counted, listed } from '../../reports/format.js';
import type { Interval } from '../../stats/intervals.js';
import { type Claim, type ClaimStatus, figureOf } from './claims.js';
import type { Reading } from './readings.js';

const MOST_PARTS_NAMED = 3;

export interface ReadingScore extends Interval {
  readonly label: string;
  readonly score: number | null;
}

/** A reading that changed some games. */
export interface TriedReading extends Reading {
  readonly games: number;
  /** One for each of the study's `findings`. */
  readonly outcomes: readonly ClaimStatus[];
  readonly entrants: readonly ReadingScore[];
}

export interface RobustFinding {
  readonly kind: Claim['kind'];
  readonly claim: string;
  /** Under the rules as given, on games that had no part in the choice of the claim. */
  readonly given: ClaimStatus;
  /** The score or share of each that it is about, in those games. */
  readonly figures: readonly (Interval & { readonly label: string; readonly value: number | null })[];
  /** How many readings gave each outcome. */
  readonly holds: number;
  readonly open: number;
  readonly fails: number;
  /** The parts that overturn it alone, with the readings that do. Those with the most come first. */
  readonly decidedBy: readonly { readonly part: string; readonly readings: readonly string[] }[];
  readonly sentence: string;
}

export function findingsOf(
  claims: readonly Claim[],
  given: { readonly ledger: SeriesTotals; readonly outcomes: readonly ClaimStatus[] },
  readings: readonly TriedReading[],
): RobustFinding[] {
  return claims.map(({ kind, text, subjects }, place) => {
    const having = (outcome: ClaimStatus): TriedReading[] =>
      readings.filter(({ outcomes }) => outcomes[place] === outcome);
    const failed = having('fails');
    const decidedBy = [...new Set(failed.flatMap(({ part }) => part ?? []))]
      .map((part) => ({ part, readings: failed.filter((each) => each.part === part).map(({ name }) => name) }))
      .sort((a, b) => b.readings.length - a.readings.length);
    const finding = {
      kind,
      claim: text,
      given: given.outcomes[place],
      figures: subjects.map((subject) => ({ label: subject.label, ...figureOf(given.ledger, subject) })),
      holds: having('holds').length,
      open: having('open').length,
      fails: failed.length,
      decidedBy,
    };
    return { ...finding, sentence: sentenceOf(finding) };
  });
}

function sentenceOf({ claim, given, holds, open, fails, decidedBy }: Omit<RobustFinding, 'sentence'>): string {
  const total = holds + open + fails;
  const readings = counted(total, ['reading', 'readings']);
  const doubt = {
    holds: '',
    open: ' It is within noise under the rules as given.',
    fails: ' It failed on fresh games under the rules as given.',
  }[given];
  if (total === 0) return `${claim}, but no reading changed any game.${doubt}`;
  if (holds === total) return `${claim} in ${total === 1 ? 'the' : 'all'} ${readings}.${doubt}`;
  const rest = [open > 0 && `within noise in ${open}`, fails > 0 && `overturned in ${fails}`].filter(
    (text) => text !== false,
  );
  return `${listed([`${claim} in ${holds} of ${readings}`, ...rest])}; ${causeOf(decidedBy, fails)}.${doubt}`;
}

function causeOf(decidedBy: RobustFinding['decidedBy'], fails: number): string {
  if (fails === 0) return 'none overturns it';
  if (decidedBy.length === 0) return 'only several changes together overturn it';
  const parts = decidedBy.slice(0, MOST_PARTS_NAMED).map(({ part }) => part);
  if (decidedBy.length > MOST_PARTS_NAMED) parts.push(`${decidedBy.length - MOST_PARTS_NAMED} more`);
  return `${listed(parts)} ${parts.length === 1 ? 'decides' : 'each decide'} it`;
}
